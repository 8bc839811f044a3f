import { TransomError } from '../../../engine/error.ts';

export function refusal(code: string, message: string, fix: string): TransomError {
  return new TransomError({ code, message, fix });
}

export function damaged(message: string): TransomError {
  return refusal('damaged-model', message, 'Export it again, or find the fault with the Khronos glTF Validator.');
}

export function cutShort(what: string, found: number, expected: number): TransomError {
  return refusal('cut-short', `${what} is cut short: it has ${found} bytes of ${expected}.`, 'Copy or download it again.');
}

/** A thing in the file, by its name where it has one: `mesh "Hull"`. */
export function labelOf(kind: string, thing: { getName(): string }): string {
  return thing.getName() ? `${kind} ${JSON.stringify(thing.getName())}` : `an unnamed ${kind}`;
}

/** The library and the engine's own types each refuse data in their own words. This says what was being read. */
export function reading<Result>(what: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    throw unreadable(what, cause);
  }
}

export function unreadable(what: string, cause: unknown): TransomError {
  if (!(cause instanceof TransomError)) return damaged(`Cannot read ${what}: ${String((cause as Error).message).replace(/\.?$/, '.')}`);
  return cause.code === 'invalid-value'
    ? damaged(`In ${what}, ${cause.field} is not valid. ${cause.fix.replace('Write', 'It takes')}`)
    : cause;
}
