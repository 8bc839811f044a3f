import { type JSONPath, visit } from 'jsonc-parser';

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** As faults write it: `entities[3].Room.fog`. */
export function spellPath(path: JSONPath): string {
  return path.map((step, i) => (typeof step === 'number' ? `[${step}]` : i === 0 ? step : `.${step}`)).join('');
}

/** Where each path is in valid JSON or, for one that the text leaves out, the nearest thing that would hold it. */
export function locate(text: string, paths: readonly string[]): Map<string, Position | undefined> {
  const wanted = new Set(paths.flatMap(lineageOf));
  const found = new Map<string, Position>();
  const note = (path: JSONPath, line: number, character: number): boolean => {
    const spelt = spellPath(path);
    if (wanted.has(spelt) && !found.has(spelt)) found.set(spelt, { line: line + 1, column: character + 1 });
    return path.length === 0 || wanted.has(spelt);
  };
  if (wanted.size > 0) {
    // Returning false from the start of an object or list skips what is in it.
    visit(text, {
      onObjectBegin: (_offset, _length, line, character, path) => note(path(), line, character),
      onArrayBegin: (_offset, _length, line, character, path) => note(path(), line, character),
      onObjectProperty: (key, _offset, _length, line, character, path) => note([...path(), key], line, character),
      onLiteralValue: (_value, _offset, _length, line, character, path) => note(path(), line, character),
    });
  }
  return new Map(paths.map((path) => [path, found.get(lineageOf(path).findLast((step) => found.has(step)) ?? '')]));
}

/** `a[1].b` gives `a`, `a[1]` and `a[1].b`. */
function lineageOf(path: string): string[] {
  return [...path.matchAll(/[.[]|$/g)].map(({ index }) => path.slice(0, index)).filter(Boolean);
}
