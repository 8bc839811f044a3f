import { type ParseErrorCode, printParseErrorCode } from 'jsonc-parser';
import type { Fault } from '../../engine/error.ts';
import { quote } from '../../engine/suggest.ts';

type Explanation = readonly [code: string, message: string, fix: string];

/** Causes that the offending token gives away. */
const TELLTALES: readonly (readonly [token: RegExp, ...Explanation])[] = [
  [/^[^"]{0,4}\0/, 'not-utf8', 'The file has zero bytes in it, so it is UTF-16 or is not text.', 'Save it as UTF-8.'],
  [/^(\/[/*]|#)/, 'json-comment', 'JSON has no comments.', 'Remove the comment.'],
  [/^[“”„‘’]|[“”]\W*$/, 'curly-quotes', 'These are curly quotes, as a word processor writes them.', 'Write straight ones: ".'],
  [/^'/, 'single-quotes', 'JSON has no single quotes.', 'Write double ones: ".'],
  [/^(<{7}|={7}|>{7})/, 'merge-conflict', 'This is the marker of a merge conflict.', 'Resolve the conflict.'],
  [/^</, 'invalid-json', 'This is HTML or XML, and a level is JSON.', 'Check the path or address of the file.'],
  [/^[\p{Z}\p{Cf}]/u, 'invisible-character', 'This is an invisible character, such as a no-break space.', 'Delete it, or type a space.'],
];

const FIXES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'Put keys and strings in double quotes, and write numbers like 0.5 or -2.',
  PropertyNameExpected: 'Write a key in double quotes, and numbers with a point: 0.5.',
  ValueExpected: 'Write a value before it.',
  ColonExpected: 'Write a colon between the key and its value.',
  CommaExpected: 'Write a comma before it, or close the object or list that comes before.',
  EndOfFileExpected: 'The level has ended: remove what follows, or a closing bracket too many.',
  UnexpectedEndOfString: 'Close the string on the line where it starts.',
  UnexpectedEndOfNumber: 'Write a digit after the point or the "e".',
  InvalidUnicode: 'Write a backslash as \\\\, and a path with forward slashes.',
  InvalidEscapeCharacter: 'Write a backslash as \\\\, and a path with forward slashes.',
  InvalidCharacter: 'Write a tab in a string as \\t, and remove other control characters.',
};

/** Names the likely cause of the first thing in `text` that is not JSON. */
export function explainSyntax(text: string, error: ParseErrorCode, offset: number, length: number): Fault {
  const [code, message, fix] = causeOf(text, printParseErrorCode(error), offset, length);
  return { code, message, fix };
}

function causeOf(text: string, error: keyof typeof FIXES, offset: number, length: number): Explanation {
  const token = text.slice(offset, offset + length);
  const before = text.slice(0, offset).trimEnd();
  const sample = token.slice(0, 400);
  const telltale = TELLTALES.find(([pattern]) => pattern.test(sample));
  if (telltale) return [telltale[1], telltale[2], telltale[3]];
  if (!before && !token) return ['empty-file', 'The file is empty.', 'Start from { "format": 1, "entities": [] }.'];
  const closes = token === '}' || token === ']';
  if (closes && before.endsWith(',')) return ['trailing-comma', `JSON allows no comma before a "${token}".`, 'Remove the last comma.'];
  const isLast = offset + length >= text.trimEnd().length;
  if (before && isLast && !closes && error !== 'EndOfFileExpected') {
    return ['cut-short', 'The file ends in the middle of the level.', 'Save or copy it again in full, or close its open brackets.'];
  }
  return ['invalid-json', `${quote(token)} is not valid JSON here.`, FIXES[error] ?? 'Check the brackets before it.'];
}
