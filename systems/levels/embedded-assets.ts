// An asset that was made in code has no file, so a save holds it in `assets`, and a field names it as { "asset": ID }.

import { fromByteArray, toByteArray } from 'base64-js';
import { type Asset, isHollow } from '../../engine/assets/asset.ts';
import { type AudioClip, type AudioSamples, audioClip } from '../../engine/assets/audio-clip.ts';
import { clip } from '../../engine/assets/clip.ts';
import { geometry } from '../../engine/assets/geometry.ts';
import { type Picture, picture } from '../../engine/assets/picture.ts';
import { skeleton } from '../../engine/assets/skeleton.ts';
import { isRecord, type Values } from '../../engine/ecs/schema.ts';
import type { Fault } from '../../engine/error.ts';
import { quote } from '../../engine/suggest.ts';

/** Each checks what it is given, as it would for a game. */
const MAKERS: Readonly<Record<string, (input: never) => Asset>> = {
  geometry,
  clip,
  skeleton,
  audio: ({ data: { channels, sampleRate } }: { data: AudioSamples }) =>
    audioClip({ samples: channels[0], right: channels[1], sampleRate }),
  picture: ({ width, height, texels }: Picture) => picture({ width, height, data: (texels as Uint8Array[])[0] }),
};

/** A list is written as { TYPE: the base64 of its little-endian bytes }. */
const LISTS = { uint8: Uint8Array, uint32: Uint32Array, float32: Float32Array, float64: Float64Array } as const;

export function canEmbed(asset: Asset): boolean {
  if (!Object.hasOwn(MAKERS, asset.kind) || isHollow(asset)) return false;
  if (asset.kind === 'audio') return 'channels' in (asset as AudioClip).data;
  const { format, texels } = asset as Picture;
  return asset.kind !== 'picture' || (format === 'rgba8unorm' && Array.isArray(texels));
}

export function embed({ key, ...contents }: Asset): unknown {
  return pack(contents);
}

/** The assets of one level, each made when it is first named. */
export class EmbeddedAssets {
  readonly #table: Values;
  readonly #made = new Map<string, Asset | null>();

  constructor(table: Values) {
    this.#table = table;
  }

  get unused(): [string, unknown][] {
    return Object.entries(this.#table).filter(([id]) => !this.#made.has(id));
  }

  /** Whatever names no embedded asset is given back as it is. */
  resolve(input: unknown, field: string, faults: Fault[]): unknown {
    if (!isRecord(input) || typeof input.asset !== 'string') return input;
    const id = input.asset;
    if (!this.#made.has(id)) this.#made.set(id, this.#make(id, field, faults));
    return this.#made.get(id);
  }

  #make(id: string, field: string, faults: Fault[]): Asset | null {
    const json = this.#table[id];
    try {
      if (!isRecord(json) || !Object.hasOwn(MAKERS, String(json.kind))) throw new Error('It is missing, or of no known kind.');
      return MAKERS[json.kind as string](unpack(json) as never);
    } catch (error) {
      const message = `The asset ${quote(id)} in "assets" is damaged. ${(error as Error).message}`;
      faults.push({ code: 'damaged-asset', field, message, fix: 'Use an undamaged copy of the file, or write null here.' });
      return null;
    }
  }
}

function pack(value: unknown): unknown {
  if (!ArrayBuffer.isView(value)) return mapInside(value, pack);
  const [type] = Object.entries(LISTS).find(([, List]) => value instanceof List) as [string, unknown];
  return { [type]: fromByteArray(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) };
}

function unpack(json: unknown): unknown {
  const found = isRecord(json) && Object.entries(LISTS).find(([type]) => typeof json[type] === 'string');
  if (!found) return mapInside(json, unpack);
  return new found[1](toByteArray(json[found[0]] as string).buffer as ArrayBuffer);
}

function mapInside(value: unknown, map: (inner: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(map);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).flatMap(([key, inner]) => (inner === undefined ? [] : [[key, map(inner)]])));
}
