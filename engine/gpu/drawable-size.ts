import { TransomError } from '../error.ts';

export function requireDrawableSize(device: GPUDevice, { width, height }: { readonly width: number; readonly height: number }): void {
  const limit = device.limits.maxTextureDimension2D;
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= limit) return;
  const message = `This GPU cannot draw a picture of ${width}x${height}.`;
  throw new TransomError({ code: 'bad-image-size', message, fix: `Keep each side from 1 to ${limit} pixels.` });
}
