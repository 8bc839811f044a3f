/** A picture's file without its Exif data, and the orientation that was in that. */
export interface Untagged {
  readonly parts: Uint8Array[];
  /** From 1, which is upright, to 8. */
  readonly orientation: number;
}

interface Chunks {
  readonly first: number;
  readonly exif: string;
  /** Where in a chunk's head its name and the length of its data are. */
  readonly name: number;
  readonly length: number;
  readonly littleEndian: boolean;
  /** The bytes that follow data of this length. */
  tail(length: number): number;
}

const PNG: Chunks = { first: 8, exif: 'eXIf', name: 4, length: 0, littleEndian: false, tail: () => 4 };
const WEBP: Chunks = { first: 12, exif: 'EXIF', name: 0, length: 4, littleEndian: true, tail: (length) => length % 2 };
const CHUNK_HEAD = 8;
const ORIENTATION_TAG = 0x112;
const TAG_BYTES = 12;

/** For a PNG or WebP that is not upright. Otherwise it gives `null`. */
export function takeOrientation(bytes: Uint8Array): Untagged | null {
  const chunks = textAt(bytes, 1, 3) === 'PNG' ? PNG : textAt(bytes, 8, 4) === 'WEBP' ? WEBP : null;
  const view = viewOf(bytes);
  for (let at = chunks?.first ?? 0; chunks && at + CHUNK_HEAD <= bytes.length; ) {
    const length = view.getUint32(at + chunks.length, chunks.littleEndian);
    const end = at + CHUNK_HEAD + length + chunks.tail(length);
    if (textAt(bytes, at + chunks.name, 4) === chunks.exif) {
      const orientation = readOrientation(bytes.subarray(at + CHUNK_HEAD, end));
      if (orientation < 2 || orientation > 8) return null;
      // A WebP states its own length, so its chunk stays, under a name that readers skip.
      const rest = chunks === PNG ? [bytes.subarray(end)] : [new TextEncoder().encode('JUNK'), bytes.subarray(at + 4)];
      return { parts: [bytes.subarray(0, at), ...rest], orientation };
    }
    at = end;
  }
  return null;
}

/** Exif data is a TIFF header and a table of tags. Some programs put the word "Exif" before it, as in a JPEG. */
function readOrientation(exif: Uint8Array): number {
  const tiff = textAt(exif, 0, 4) === 'Exif' ? exif.subarray(6) : exif;
  if (tiff.length < 8) return 1;
  const view = viewOf(tiff);
  const littleEndian = textAt(tiff, 0, 2) === 'II';
  const table = view.getUint32(4, littleEndian) + 2;
  const end = table > tiff.length ? 0 : Math.min(table + view.getUint16(table - 2, littleEndian) * TAG_BYTES, tiff.length);
  for (let at = table; at + TAG_BYTES <= end; at += TAG_BYTES) {
    if (view.getUint16(at, littleEndian) === ORIENTATION_TAG) return view.getUint16(at + 8, littleEndian);
  }
  return 1;
}

function textAt(bytes: Uint8Array, at: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(at, at + length));
}

function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}
