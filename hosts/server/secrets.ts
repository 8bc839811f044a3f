import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';

/** It is too long to guess, so a plain digest of it is safe to keep. */
export function newSecret(): string {
  return randomBytes(24).toString('base64url');
}

export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** It takes as long however much of the secret is right. */
export function isSecret(offered: string, secret: string): boolean {
  return timingSafeEqual(Buffer.from(digestOf(offered)), Buffer.from(digestOf(secret)));
}
