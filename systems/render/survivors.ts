import { deviceResource } from '../../engine/gpu/device-resource.ts';
import type { MirroredBuffer } from '../../engine/gpu/mirrored-buffer.ts';
import { Gpu } from './gpu.ts';

/** The slots of the instances that survived culling, for each of the frame's views and shadow tiles in turn. */
export class SurvivorList {
  count = 0;
  readonly #buffer: MirroredBuffer;

  constructor(buffer: MirroredBuffer) {
    this.#buffer = buffer;
  }

  /** For this many more. Returns where the next will go. */
  makeRoom(more: number): number {
    this.#buffer.reserve(this.count + more);
    return this.count;
  }

  /** Returns its place. */
  add(slot: number): number {
    this.#buffer.words[this.count] = slot;
    return this.count++;
  }

  addRun(slots: readonly number[], start: number, end: number): void {
    const { words } = this.#buffer;
    const shift = this.count - start;
    for (let i = start; i < end; i++) words[shift + i] = slots[i];
    this.count += end - start;
  }

  /** Sends the list, and starts the next frame's. */
  upload(): void {
    this.#buffer.upload(0, this.count);
    this.count = 0;
  }
}

export const Survivors = deviceResource('Survivors', (world) => new SurvivorList(world.resource(Gpu).survivors));
