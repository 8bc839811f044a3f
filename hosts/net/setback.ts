import { type Fault, TransomError } from '../../engine/error.ts';

/** A failure that may pass, so that it is worth joining again. Any other ends the connection for good. */
export class Setback extends TransomError {}

export function unreachable(address: URL, cause?: unknown): Setback {
  const fault: Fault = {
    code: 'server-unreachable',
    message: `No Transom server answers at ${address}.`,
    fix: 'Check the address, and that transom serve is running.',
  };
  return new Setback(fault, { cause });
}
