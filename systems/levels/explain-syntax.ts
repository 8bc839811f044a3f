import type { printParseErrorCode } from 'jsonc-parser';
import type { Fault } from '../../engine/error.ts';
import { quote } from '../../engine/suggest.ts';

/** The first token of a text that is not JSON. */
export interface BadToken {
  readonly error: ReturnType<typeof printParseErrorCode>;
  readonly offset: number;
  readonly length: number;
  /** How many objects and lists are open around it. */
  readonly depth: number;
}

/** Causes that the token gives away. */
const TELLTALES: readonly (readonly [token: RegExp, code: string, message: string, fix: string])[] = [
  [/^(\/[/*]|#)/, 'json-comment', 'JSON has no comments.', 'Remove the comment.'],
  [/^[“”„‘’]|[“”]\W*$/, 'curly-quotes', 'These are curly quotes, as a word processor writes them.', 'Write straight ones: ".'],
  [/^'/, 'single-quotes', 'JSON has no single quotes.', 'Write double ones: ".'],
  [/^(<{7}|={7}|>{7})/, 'merge-conflict', 'This is the marker of a merge conflict.', 'Resolve the conflict.'],
  [/^```/, 'markdown-fence', 'This is the fence of a Markdown code block.', 'Remove the ``` lines around the level.'],
  [/^</, 'invalid-json', 'This is HTML or XML, and a level is JSON.', 'Check the path or address of the file.'],
  [/^[\p{Z}\p{Cf}]/u, 'invisible-character', 'This is an invisible character, such as a no-break space.', 'Delete it, or type a space.'],
];

/** A token can be as long as the file, and the patterns above backtrack. */
const LONGEST_SAMPLE = 400;

const FIXES: Partial<Record<BadToken['error'], string>> = {
  InvalidSymbol: 'Write a string in double quotes, a number like 0.5 or -2, or true, false or null.',
  PropertyNameExpected: 'Write a key in double quotes, and numbers with a point: 0.5.',
  ValueExpected: 'Write a value before it.',
  ColonExpected: 'Write a colon between the key and its value.',
  CommaExpected: 'Write a comma before it, or close the object or list that comes before.',
  UnexpectedEndOfString: 'Close the string on the line where it starts.',
  UnexpectedEndOfNumber: 'Write a digit after the point or the "e".',
  InvalidUnicode: 'Write a backslash as \\\\, and a path with forward slashes.',
  InvalidEscapeCharacter: 'Write a backslash as \\\\, and a path with forward slashes.',
  InvalidCharacter: 'Write a tab in a string as \\t, and remove other control characters.',
};

/** Names the likely reason why `text` is not JSON. */
export function explainSyntax(text: string, { error, offset, length, depth }: BadToken): Fault {
  if (text.includes('\0')) return fault('not-utf8', 'The file has zero bytes in it, so it is UTF-16 or is not text.', 'Save it as UTF-8.');
  if (text.trim() === '') return fault('empty-file', 'The file is empty.', 'Start from { "format": 1, "entities": [] }.');

  const token = text.slice(offset, offset + length);
  for (const [pattern, code, message, fix] of TELLTALES) {
    if (pattern.test(token.slice(0, LONGEST_SAMPLE))) return fault(code, message, fix);
  }

  const before = text.slice(0, offset).trimEnd();
  const isClosing = token === '}' || token === ']';
  const isLast = offset + length >= text.trimEnd().length;
  if (depth === 0 && before !== '') {
    return fault('invalid-json', `${quote(token)} comes after the end of the JSON.`, 'Remove it, or a closing bracket too many before it.');
  }
  if (isClosing && before.endsWith(',')) {
    return fault('trailing-comma', `JSON allows no comma before a "${token}".`, 'Remove the last comma.');
  }
  if (depth > 0 && isLast && !isClosing) {
    return fault('cut-short', 'The file ends in the middle of the level.', 'Save or copy it again in full, or close its open brackets.');
  }
  const fix = depth === 0 ? 'A level starts with "{": check that this is the right file.' : FIXES[error];
  return fault('invalid-json', `${quote(token)} is not valid JSON here.`, fix ?? 'Check the brackets before it.');
}

function fault(code: string, message: string, fix: string): Fault {
  return { code, message, fix };
}
