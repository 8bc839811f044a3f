// Makes the two kinds of file that only engines read: KTX2 and Radiance HDR.
import { createDefaultContainer, VK_FORMAT_R8G8B8A8_SRGB, write } from 'ktx-parse';
import { encodeToKTX2 } from 'ktx2-encoder';
import { paintPixels } from './saved-pictures.ts';

/** Gentle enough for any block format to hold, and unlike itself when flipped or with its channels swapped. */
export const slope = (width, height, hasAlpha = false) =>
  paintPixels(width, height, (x, y) => [40 + (x * 60) / width, 220 - (y * 60) / height, 130, hasAlpha ? 100 + (x * 60) / width : 255]);

export function basis(pixels, options = {}) {
  const settings = { isKTX2File: true, generateMipmap: true, qualityLevel: 255, imageDecoder: async () => pixels };
  return encodeToKTX2(new Uint8Array(1), { ...settings, ...options }).then((bytes) => new Uint8Array(bytes));
}

export function plainKtx2({ width, height, data }) {
  const levels = [{ levelData: data, uncompressedByteLength: data.length }];
  return write({ ...createDefaultContainer(), vkFormat: VK_FORMAT_R8G8B8A8_SRGB, pixelWidth: width, pixelHeight: height, levels });
}

const HEADER = { vkFormat: 12, pixelWidth: 20, faceCount: 36 };

export function rewriteKtx2(bytes, field, value) {
  const copy = Buffer.from(bytes);
  copy.writeUInt32LE(value, HEADER[field]);
  return copy;
}

export const hdr = (size, bytes, header = '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n') =>
  Buffer.concat([Buffer.from(`${header}${size}\n`), Buffer.from(bytes.flat(2))]);
