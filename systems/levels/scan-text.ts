import { type JSONPath, type JSONVisitor, printParseErrorCode, visit } from 'jsonc-parser';
import { quote } from '../../engine/suggest.ts';
import { explainSyntax } from './explain-syntax.ts';
import type { Finding, Findings } from './findings.ts';
import { LEVEL_LIMITS } from './limits.ts';
import { positionAt, spellPath } from './locate.ts';
import { TOO_MANY_ENTITIES, TOO_NESTED, Unreadable } from './unreadable.ts';

/** An entity is two steps from the top: `entities`, then its index. */
const ENTITY_DEPTH = 2;

/** Finds what `JSON.parse` would not say: where and why the syntax fails, keys that hide others, and a limit as soon as it is passed. */
export function scanText(text: string, findings: Findings): void {
  // The objects and lists around the current token: for an object its keys so far, and for a list `null`.
  const open: (Set<string> | null)[] = [];
  const limitEntities = (path: () => JSONPath): void => {
    if (open.length === ENTITY_DEPTH && (entityIndexOf(path()) ?? 0) >= LEVEL_LIMITS.entities) throw new Unreadable(TOO_MANY_ENTITIES);
  };
  const begin = (keys: Set<string> | null, line: number, character: number, path: () => JSONPath): void => {
    limitEntities(path);
    open.push(keys);
    if (open.length > LEVEL_LIMITS.nesting) throw new Unreadable({ ...TOO_NESTED, position: positionAt(line, character) });
  };
  // The end of the text also ends what is open, with a token of no length, just before that is reported as an error.
  const end = (_offset: number, length: number): void => {
    if (length > 0) open.pop();
  };
  const visitor: JSONVisitor = {
    onObjectBegin: (_offset, _length, line, character, path) => begin(new Set(), line, character, path),
    onArrayBegin: (_offset, _length, line, character, path) => begin(null, line, character, path),
    onLiteralValue: (_value, _offset, _length, _line, _character, path) => limitEntities(path),
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty: (key, _offset, _length, line, character, path) => {
      const keys = open.at(-1);
      if (keys?.has(key)) findings.error({ ...duplicateKey(path(), key), position: positionAt(line, character) });
      keys?.add(key);
    },
    onError: (error, offset, length, line, character) => {
      const fault = explainSyntax(text, { error: printParseErrorCode(error), offset, length, depth: open.length });
      throw new Unreadable({ ...fault, position: positionAt(line, character) });
    },
  };
  visit(text, visitor, { disallowComments: true });
}

function entityIndexOf([list, index]: JSONPath): number | undefined {
  return list === 'entities' && typeof index === 'number' ? index : undefined;
}

function duplicateKey(path: JSONPath, key: string): Finding {
  const index = entityIndexOf(path);
  return {
    code: 'duplicate-key',
    index,
    field: spellPath([...path.slice(index === undefined ? 0 : ENTITY_DEPTH), key]),
    message: `${quote(key)} is written twice in one object, so the first would be lost.`,
    fix: 'Merge the two, or remove one.',
  };
}
