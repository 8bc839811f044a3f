import type { Findings } from './findings.ts';
import { LEVEL_LIMITS } from './limits.ts';
import { scanText } from './scan-text.ts';
import { TOO_LARGE, TOO_NESTED, Unreadable } from './unreadable.ts';

/** A level as JSON text, as the UTF-8 bytes of that text, or already parsed. */
export type LevelSource = string | Uint8Array | ArrayBuffer | object;

export interface Parsed {
  readonly json: unknown;
  /** For locating faults in. A level that came parsed has none. */
  readonly text?: string;
}

/** A run of 1,000 spaces or more. jsonc-parser joins spaces one at a time, and took 4 GB over a run of 100 MB. */
const PADDING = /(?<![ \t])[ \t]{1000}[ \t]*/g;

export function parseSource(source: LevelSource, findings: Findings): Parsed {
  if (typeof source === 'string') {
    if (source.length > LEVEL_LIMITS.bytes) throw new Unreadable(TOO_LARGE);
    return parseText(source.replace(/^\ufeff/, ''), findings);
  }
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    if (source.byteLength > LEVEL_LIMITS.bytes) throw new Unreadable(TOO_LARGE);
    return parseText(decode(source), findings);
  }
  if (nestsDeeperThan(LEVEL_LIMITS.nesting, source)) throw new Unreadable(TOO_NESTED);
  return { json: source };
}

function parseText(text: string, findings: Findings): Parsed {
  const unpadded = text.replace(PADDING, ' ');
  scanText(unpadded, findings);
  return { json: JSON.parse(text), text: unpadded };
}

function decode(bytes: ArrayBuffer | ArrayBufferView): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const message = 'The file is not UTF-8 text. It may be UTF-16 ("Unicode"), a Windows code page ("ANSI"), or cut short.';
    throw new Unreadable({ code: 'not-utf8', message, fix: 'Save it as UTF-8.' });
  }
}

function nestsDeeperThan(limit: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return limit === 0 || Object.values(value).some((inner) => nestsDeeperThan(limit - 1, inner));
}
