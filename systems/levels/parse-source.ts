import { type JSONPath, visit } from 'jsonc-parser';
import { quote } from '../../engine/suggest.ts';
import { explainSyntax } from './explain-syntax.ts';
import type { Finding, Findings } from './findings.ts';
import { LEVEL_LIMITS } from './limits.ts';
import { type Position, spellPath } from './locate.ts';

/** A level as JSON text, as the UTF-8 bytes of that text, or already parsed. */
export type LevelSource = string | Uint8Array | object;

/** Thrown for a fault after which there is no point in reading on. It never leaves the reader. */
export class Unreadable extends Error {
  readonly finding: Finding;

  constructor(finding: Finding) {
    super(finding.message);
    this.finding = finding;
  }
}

export const TOO_MANY_ENTITIES: Finding = {
  code: 'too-many-entities',
  field: 'entities',
  message: `There are more than the ${LEVEL_LIMITS.entities} entities that a level may have.`,
  fix: 'Split the level.',
};

const TOO_LARGE: Finding = {
  code: 'file-too-large',
  message: `The file is larger than the ${LEVEL_LIMITS.bytes / 2 ** 20} MiB that a level may be.`,
  fix: 'Save it without indentation, or split the level.',
};

const TOO_NESTED: Finding = {
  code: 'nested-too-deep',
  message: `Objects and lists are nested more than the ${LEVEL_LIMITS.nesting} deep that a level allows.`,
  fix: 'Flatten the data.',
};

export function parseSource(source: LevelSource, findings: Findings): { readonly json: unknown; readonly text?: string } {
  if (typeof source !== 'string' && !ArrayBuffer.isView(source)) {
    if (nestsDeeperThan(LEVEL_LIMITS.nesting, source)) throw new Unreadable(TOO_NESTED);
    return { json: source };
  }
  if ((typeof source === 'string' ? source.length : source.byteLength) > LEVEL_LIMITS.bytes) throw new Unreadable(TOO_LARGE);
  const text = typeof source === 'string' ? source.replace(/^\ufeff/, '') : decode(source);
  scan(text, findings);
  return { json: JSON.parse(text), text };
}

function nestsDeeperThan(limit: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return limit === 0 || Object.values(value).some((inner) => nestsDeeperThan(limit - 1, inner));
}

function decode(bytes: ArrayBufferView): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const message = 'The file is not UTF-8 text. It may be UTF-16 ("Unicode"), a Windows code page ("ANSI"), or cut short.';
    throw new Unreadable({ code: 'not-utf8', message, fix: 'Save it as UTF-8.' });
  }
}

/** Finds what `JSON.parse` would not say: where and why the syntax fails, keys that hide others, and a limit as soon as it is passed. */
function scan(text: string, findings: Findings): void {
  const open: (Set<string> | undefined)[] = [];
  const at = (line: number, character: number): Position => ({ line: line + 1, column: character + 1 });
  const begin = (keys: Set<string> | undefined, line: number, character: number, path: () => JSONPath): void => {
    if (open.length === 2 && (entityIndexOf(path()) ?? 0) >= LEVEL_LIMITS.entities) throw new Unreadable(TOO_MANY_ENTITIES);
    if (open.push(keys) > LEVEL_LIMITS.nesting) throw new Unreadable({ ...TOO_NESTED, position: at(line, character) });
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, character, path) => begin(new Set(), line, character, path),
      onArrayBegin: (_offset, _length, line, character, path) => begin(undefined, line, character, path),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onObjectProperty: (key, _offset, _length, line, character, path) => {
        const keys = open.at(-1);
        if (keys?.has(key)) findings.error({ ...duplicateKey(path(), key), position: at(line, character) });
        keys?.add(key);
      },
      onError: (error, offset, length, line, character) => {
        throw new Unreadable({ ...explainSyntax(text, error, offset, length), position: at(line, character) });
      },
    },
    { disallowComments: true },
  );
}

function entityIndexOf([list, index]: JSONPath): number | undefined {
  return list === 'entities' && typeof index === 'number' ? index : undefined;
}

function duplicateKey(path: JSONPath, key: string): Finding {
  const index = entityIndexOf(path);
  return {
    code: 'duplicate-key',
    index,
    field: spellPath([...path.slice(index === undefined ? 0 : 2), key]),
    message: `${quote(key)} is written twice in one object, so the first would be lost.`,
    fix: 'Merge the two, or remove one.',
  };
}
