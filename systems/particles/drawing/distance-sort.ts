const DIGIT_BITS = 8;
const DIGITS = 1 << DIGIT_BITS;

/**
 * Sorts numbered things by distance, farthest first, and keeps the order of equals. It is a radix sort, as the built-in one takes
 * several times as long and makes garbage. The bits of floats that are not negative sort as whole numbers do.
 */
export class DistanceSort {
  distances = new Float32Array(0);
  items = new Int32Array(0);
  #bits = new Int32Array(0);
  #spareBits = new Int32Array(0);
  #spareItems = new Int32Array(0);
  readonly #starts = new Int32Array(DIGITS);

  /** Makes room for this many in all. It may replace `distances` and `items`. */
  reserve(count: number): void {
    if (count <= this.items.length) return;
    const { distances, items } = this;
    const capacity = Math.max(count, 2 * items.length);
    this.distances = new Float32Array(capacity);
    this.items = new Int32Array(capacity);
    this.distances.set(distances);
    this.items.set(items);
    this.#bits = new Int32Array(this.distances.buffer);
    this.#spareBits = new Int32Array(capacity);
    this.#spareItems = new Int32Array(capacity);
  }

  sort(start: number, end: number): void {
    for (let shift = 0; shift < 32 && end - start > 1; shift += 2 * DIGIT_BITS) {
      this.#deal(this.#bits, this.items, this.#spareBits, this.#spareItems, start, end, shift);
      this.#deal(this.#spareBits, this.#spareItems, this.#bits, this.items, start, end, shift + DIGIT_BITS);
    }
  }

  #deal(bits: Int32Array, items: Int32Array, toBits: Int32Array, toItems: Int32Array, start: number, end: number, shift: number): void {
    const starts = this.#starts.fill(0);
    for (let i = start; i < end; i++) starts[(bits[i] >> shift) & (DIGITS - 1)]++;
    for (let digit = DIGITS - 1, place = start; digit >= 0; digit--) {
      const count = starts[digit];
      starts[digit] = place;
      place += count;
    }
    for (let i = start; i < end; i++) {
      const place = starts[(bits[i] >> shift) & (DIGITS - 1)]++;
      toBits[place] = bits[i];
      toItems[place] = items[i];
    }
  }
}
