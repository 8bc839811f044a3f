import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { Gpu } from '../gpu.ts';
import { VERTEX_WORDS } from './vertex-layout.ts';

/** Room is given out in rows the size of a vertex, so that a draw can name any of them as its first. */
const ROW_BYTES = VERTEX_WORDS * 4;
const PAGE_ROWS = 2 ** 14;
const MOST_SHARED_BYTES = (PAGE_ROWS * ROW_BYTES) / 4;

/** Rows, from `start` up to `end`. */
interface Rows {
  start: number;
  end: number;
}

/** Where some vertices or indices are. */
export interface Lodging extends Readonly<Rows> {
  readonly buffer: GPUBuffer;
}

/** Packs small geometries into shared buffers, so that going from one to the next takes no call but the draw. */
export class GeometryPages {
  readonly #device: GPUDevice;
  /** The vacant runs of each shared buffer, in order, with none touching another. */
  readonly #gaps = new Map<GPUBuffer, Rows[]>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** What is large, or may not be shared, gets a buffer of just its size. */
  lodge(label: string, data: ArrayBuffer | Uint32Array, mayShare: boolean): Lodging {
    const rows = Math.ceil(data.byteLength / ROW_BYTES);
    const isShared = mayShare && rows > 0 && data.byteLength <= MOST_SHARED_BYTES;
    const lodging = isShared ? this.#take(rows) : { buffer: this.#create(label, data.byteLength), start: 0, end: rows };
    this.#device.queue.writeBuffer(lodging.buffer, lodging.start * ROW_BYTES, data as GPUAllowSharedBufferSource);
    return lodging;
  }

  /** A buffer goes with its last lodger. */
  vacate({ buffer, start, end }: Lodging): void {
    const gaps = this.#gaps.get(buffer);
    if (gaps && joinGap(gaps, start, end) < PAGE_ROWS) return;
    this.#gaps.delete(buffer);
    buffer.destroy();
  }

  #take(rows: number): Lodging {
    for (const [buffer, gaps] of this.#gaps) {
      const gap = gaps.find(({ start, end }) => end - start >= rows);
      if (!gap) continue;
      gap.start += rows;
      if (gap.start === gap.end) gaps.splice(gaps.indexOf(gap), 1);
      return { buffer, start: gap.start - rows, end: gap.start };
    }
    const buffer = this.#create('shared geometry', PAGE_ROWS * ROW_BYTES);
    this.#gaps.set(buffer, [{ start: rows, end: PAGE_ROWS }]);
    return { buffer, start: 0, end: rows };
  }

  #create(label: string, size: number): GPUBuffer {
    const { VERTEX, INDEX, STORAGE, COPY_DST } = GPUBufferUsage;
    return this.#device.createBuffer({ label, size, usage: VERTEX | INDEX | STORAGE | COPY_DST });
  }
}

/** Returns the length of the gap that those rows become part of. */
function joinGap(gaps: Rows[], start: number, end: number): number {
  const first = gaps.findLastIndex((gap) => gap.end < start) + 1;
  const neighbours = gaps.slice(first, first + 2).filter((gap) => gap.start <= end);
  const joined = { start: Math.min(start, neighbours[0]?.start ?? start), end: Math.max(end, neighbours.at(-1)?.end ?? end) };
  gaps.splice(first, neighbours.length, joined);
  return joined.end - joined.start;
}

export const Pages = deviceResource('GeometryPages', (world) => new GeometryPages(world.resource(Gpu).device));
