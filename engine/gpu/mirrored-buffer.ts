import { TransomError } from '../error.ts';

const WORD_BYTES = 4;
const FIRST_WORDS = 1024;

/** A GPU buffer that grows on demand, with a copy on the CPU to write into. Sizes and places are in 32-bit words. */
export class MirroredBuffer {
  floats = new Float32Array(FIRST_WORDS);
  words = new Uint32Array(this.floats.buffer);
  readonly #device: GPUDevice;
  readonly #label: string;
  readonly #usage: GPUBufferUsageFlags;
  #buffer: GPUBuffer;

  constructor(device: GPUDevice, label: string, usage: GPUBufferUsageFlags) {
    this.#device = device;
    this.#label = label;
    this.#usage = usage | GPUBufferUsage.COPY_DST;
    this.#buffer = this.#create();
  }

  /** An upload may replace it, and so outdate the bind groups that hold it. */
  get buffer(): GPUBuffer {
    return this.#buffer;
  }

  /** Makes room for this many words in all. It may replace `floats` and `words`. */
  reserve(count: number): void {
    if (count <= this.words.length) return;
    const most = Math.floor(this.#device.limits.maxStorageBufferBindingSize / WORD_BYTES);
    if (count > most) {
      const message = `The frame's ${this.#label} need more than the ${most * WORD_BYTES} bytes that this GPU can bind.`;
      throw new TransomError({ code: 'buffer-too-large', message, fix: 'Lower ViewBudget.maxViews, or draw fewer things.' });
    }
    const larger = new Uint32Array(Math.min(Math.max(count, this.words.length * 2), most));
    larger.set(this.words);
    this.words = larger;
    this.floats = new Float32Array(larger.buffer);
  }

  /** Sends the words from `start` up to `end`, and returns how many bytes went. A buffer that has grown is sent whole. */
  upload(start: number, end: number): number {
    if (this.#buffer.size < this.words.byteLength) {
      this.#buffer.destroy();
      this.#buffer = this.#create();
      return this.upload(0, this.words.length);
    }
    if (end > start) this.#device.queue.writeBuffer(this.#buffer, start * WORD_BYTES, this.words, start, end - start);
    return (end - start) * WORD_BYTES;
  }

  #create(): GPUBuffer {
    return this.#device.createBuffer({ label: this.#label, size: this.words.byteLength, usage: this.#usage });
  }
}
