import { type JSONPath, visit } from 'jsonc-parser';

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** From jsonc-parser's, which count from 0. */
export function positionAt(line: number, character: number): Position {
  return { line: line + 1, column: character + 1 };
}

/** As faults write it: `entities[3].Room.fog`. */
export function spellPath(path: JSONPath): string {
  return path.map((step, i) => (typeof step === 'number' ? `[${step}]` : i === 0 ? step : `.${step}`)).join('');
}

/** Where each path is in valid JSON or, for one that the text leaves out, the nearest thing that would hold it. */
export function locate(text: string, paths: readonly string[]): Map<string, Position | undefined> {
  const wanted = new Set(paths.flatMap(lineageOf));
  const found = new Map<string, Position>();
  // Returns whether anything inside is wanted. The visitor skips an object or list for which it is false.
  const note = (path: JSONPath, line: number, character: number): boolean => {
    const spelt = spellPath(path);
    if (wanted.has(spelt) && !found.has(spelt)) found.set(spelt, positionAt(line, character));
    return path.length === 0 || wanted.has(spelt);
  };
  if (wanted.size > 0) {
    visit(text, {
      onObjectBegin: (_offset, _length, line, character, path) => note(path(), line, character),
      onArrayBegin: (_offset, _length, line, character, path) => note(path(), line, character),
      // Without these two, jsonc-parser never stops skipping.
      onObjectEnd: () => {},
      onArrayEnd: () => {},
      onObjectProperty: (key, _offset, _length, line, character, path) => note([...path(), key], line, character),
      onLiteralValue: (_value, _offset, _length, line, character, path) => note(path(), line, character),
    });
  }
  const nearest = (path: string): Position | undefined =>
    lineageOf(path)
      .map((step) => found.get(step))
      .findLast(Boolean);
  return new Map(paths.map((path) => [path, nearest(path)]));
}

/** `a[1].b` gives `a`, `a[1]` and `a[1].b`. */
function lineageOf(path: string): string[] {
  return [...path.matchAll(/[.[]|$/g)].map(({ index }) => path.slice(0, index)).filter(Boolean);
}
