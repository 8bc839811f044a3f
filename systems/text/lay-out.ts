import { breakLines, type Segmenters } from './break-lines.ts';
import type { Pen } from './canvas.ts';
import { EM, type TextValues, takeFont } from './font.ts';

type Direction = 'ltr' | 'rtl';

/** Lengths are in ems, with Y downwards. */
export interface Line {
  readonly text: string;
  readonly direction: Direction;
  /** The left end of its baseline, from the anchor. */
  readonly x: number;
  readonly y: number;
  /** The box round its ink, from that point. */
  readonly ink: { readonly left: number; readonly top: number; readonly width: number; readonly height: number };
}

const NEWLINE = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;
/** A letter, or a mark that stands for one. */
const STRONG = /[\p{L}\u200e\u200f\u061c]/u;
/** The blocks that Unicode keeps for scripts that run from right to left, and the mark. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** The share of a line's spare room that lies to its left. */
const INDENTS = {
  ltr: { left: 0, start: 0, center: 0.5, end: 1, right: 1 },
  rtl: { left: 0, end: 0, center: 0.5, start: 1, right: 1 },
};

/** Places the lines that have any ink. */
export function layOut(pen: Pen, segmenters: Segmenters, values: TextValues): Line[] {
  const { size, wrapWidth, lineHeight, align, anchor } = values;
  takeFont(pen, values);
  const fits = (run: string): boolean => wrapWidth === null || pen.measureText(run).width / EM <= wrapWidth / size;
  const rows = paragraphsOf(values.text).flatMap((paragraph) => {
    const direction = values.direction === 'auto' ? directionOf(paragraph) : values.direction;
    pen.direction = direction;
    return breakLines(paragraph, fits, segmenters).map((text) => ({ text, direction, metrics: pen.measureText(text) }));
  });
  const width = wrapWidth === null ? Math.max(...rows.map(({ metrics }) => metrics.width)) / EM : wrapWidth / size;
  // From the first font alone, so that a line does not jump when a letter from another joins it.
  const { fontBoundingBoxAscent, fontBoundingBoxDescent } = pen.measureText('x');
  const firstBaseline = (lineHeight + (fontBoundingBoxAscent - fontBoundingBoxDescent) / EM) / 2;
  const lines = rows.map(({ text, direction, metrics }, row) => ({
    text,
    direction,
    x: (width - metrics.width / EM) * INDENTS[direction][align] - width * anchor[0],
    y: firstBaseline + lineHeight * (row - rows.length * anchor[1]),
    ink: inkOf(metrics),
  }));
  return lines.filter(({ text, ink }) => text.trim() !== '' && ink.width > 0 && ink.height > 0);
}

/** Browsers and Node's canvas disagree over control characters, so a tab becomes a space and the rest are dropped. */
function paragraphsOf(text: string): string[] {
  return text.split(NEWLINE).map((paragraph) => paragraph.replaceAll('\t', ' ').replace(/\p{Cc}/gu, ''));
}

function directionOf(paragraph: string): Direction {
  return RIGHT_TO_LEFT.test(STRONG.exec(paragraph)?.[0] ?? '') ? 'rtl' : 'ltr';
}

function inkOf(metrics: TextMetrics): Line['ink'] {
  const left = -metrics.actualBoundingBoxLeft / EM;
  const top = -metrics.actualBoundingBoxAscent / EM;
  return { left, top, width: metrics.actualBoundingBoxRight / EM - left, height: metrics.actualBoundingBoxDescent / EM - top };
}
