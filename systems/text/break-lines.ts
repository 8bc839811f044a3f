// Decides where a paragraph may be broken, and where it is.

export interface Segmenters {
  readonly words: Intl.Segmenter;
  readonly graphemes: Intl.Segmenter;
}

/** Whether a run of text is no wider than the block. */
type Fits = (run: string) => boolean;

const SPACE = /[^\S\u00a0\u2007\u202f\ufeff]|\u200b/;
const DASH = /[-\u2010\u2013\u2014]/;
/** Scripts that put no spaces between their words, with the punctuation that goes with them, and emoji. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}\p{sc=Tibt}\uff01-\uff60\p{EPres}]/u;
const NEVER_FIRST = /[\p{Pe}\p{Pf}\p{Term}\u00a0\u202f\u2060…・ーぁぃぅぇぉっゃゅょァィゥェォッャュョ々]/u;
const NEVER_LAST = /[\p{Ps}\p{Pi}\u00a0\u202f\u2060]/u;

export function breakLines(paragraph: string, fits: Fits, { words, graphemes }: Segmenters): string[] {
  if (fits(paragraph)) return [paragraph];
  const lines = [''];
  const append = (piece: string): void => {
    const line = lines[lines.length - 1];
    if (line === '' || SPACE.test(piece[0]) || fits((line + piece).trimEnd())) lines[lines.length - 1] += piece;
    else lines.push(piece);
  };
  for (const word of unbreakables(paragraph, words)) {
    if (fits(word.trimEnd())) append(word);
    else for (const { segment } of graphemes.segment(word)) append(segment);
  }
  return lines.map((line) => line.trimEnd());
}

/** Words, each with the punctuation that clings to it and the spaces that follow it. */
function unbreakables(paragraph: string, words: Intl.Segmenter): string[] {
  const pieces: string[] = [];
  for (const { segment } of words.segment(paragraph)) {
    if (pieces.length === 0 || mayBreakBetween(pieces[pieces.length - 1], segment)) pieces.push(segment);
    else pieces[pieces.length - 1] += segment;
  }
  return pieces;
}

function mayBreakBetween(before: string, after: string): boolean {
  const tail = [...before.slice(-2)];
  const last = tail[tail.length - 1];
  const [next] = after;
  if (SPACE.test(next) || NEVER_FIRST.test(next) || NEVER_LAST.test(last)) return false;
  // A dash that follows a space is a minus sign.
  const isHyphen = DASH.test(last) && before.length > 1;
  return SPACE.test(last) || isHyphen || UNSPACED.test(last) || UNSPACED.test(next);
}
