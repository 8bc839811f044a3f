import { closestMatch } from 'leven';

/** The known word that `word` is probably a slip for, if there is one. */
export function suggest(word: string, known: readonly string[]): string | undefined {
  const otherCase = known.find((candidate) => candidate.toLowerCase() === word.toLowerCase());
  return otherCase ?? closestMatch(word, known, { maxDistance: word.length < 4 ? 1 : 2 });
}

const LONGEST_QUOTE = 60;

/** A value as its author would recognise it, cut short enough for a message. */
export function quote(value: unknown): string {
  const text = typeof value === 'string' ? JSON.stringify(value) : sketch(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

function sketch(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return 'an object';
  const items: unknown[] = Array.prototype.slice.call(value, 0, LONGEST_QUOTE);
  return `[${items.map((item) => (Array.isArray(item) ? '[…]' : quote(item))).join(', ')}]`;
}
