import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** Immutable data that many entities can share. Two assets with one key are the same, and the GPU keeps one copy for both. */
export interface Asset {
  readonly kind: string;
  readonly key: string;
}

/** A key that depends on nothing but the bytes of the parts, and on where each ends. */
export function keyOf(...parts: (ArrayBufferView | null)[]): string {
  const hash = sha256.create().update(bytesOf(Float64Array.from(parts, (part) => part?.byteLength ?? -1)));
  for (const part of parts) if (part) hash.update(bytesOf(part));
  return bytesToHex(hash.digest());
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Stands for an asset without holding its memory. */
export function hollow({ kind, key }: Asset): Asset {
  return Object.freeze({ kind, key, isHollow: true });
}

export function isHollow(asset: Asset): boolean {
  return 'isHollow' in asset;
}
