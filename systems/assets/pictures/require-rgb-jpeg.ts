import { TransomError } from '../../../engine/error.ts';

const MARK = 0xff;
/** The markers of a frame's header: baseline, extended and progressive. */
const FRAMES = [0xc0, 0xc1, 0xc2];
const CHANNELS_AT = 9;

/** Inks become colours only by a profile, and each decoder assumes a different one. */
export function requireRgbJpeg(bytes: Uint8Array): void {
  let at = 2;
  while (bytes[at] === MARK && !FRAMES.includes(bytes[at + 1])) at += bytes[at + 1] === MARK ? 1 : 2 + bytes[at + 2] * 256 + bytes[at + 3];
  if (bytes[at] !== MARK || bytes[at + CHANNELS_AT] !== 4) return;
  throw new TransomError({ code: 'unsupported-picture', message: 'It is a CMYK JPEG, made for print.', fix: 'Convert it to RGB.' });
}
