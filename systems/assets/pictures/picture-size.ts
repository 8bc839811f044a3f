import { TransomError } from '../../../engine/error.ts';
import { ASSET_LIMITS } from '../limits.ts';

/** Call it on what a header says, before any pixel is decoded. */
export function requirePictureSize(width: number, height: number): void {
  if (width * height === 0) throw new TransomError({ code: 'invalid-file', message: 'It has no pixels.', fix: 'Save it again.' });
  if (Math.max(width, height) <= ASSET_LIMITS.pictureSide) return;
  const message = `It is ${width}x${height} pixels, and the limit is ${ASSET_LIMITS.pictureSide} a side.`;
  throw new TransomError({ code: 'picture-too-large', message, fix: 'Scale it down.' });
}
