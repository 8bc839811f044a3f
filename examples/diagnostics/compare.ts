export interface Comparison {
  /** Pixels that are not the same in the two pictures. */
  readonly differing: number;
  /** Of those, the ones that an edge rounding to the next pixel does not explain. */
  readonly stray: number;
  /** Pixels of a wall behind an aperture. */
  readonly leaked: number;
  /** The wanted picture, dimmed, with differing pixels in yellow and stray ones in red. */
  readonly map: ImageData;
}

/** What the rounding of a half float can change, in levels of 255. */
const ROUNDING = 2;
const CHANNELS = [0, 1, 2];
const [YELLOW, RED] = [
  [255, 214, 64],
  [255, 64, 64],
];

export function compare(seen: ImageData, wanted: ImageData, levels = ROUNDING): Comparison {
  const map = new ImageData(wanted.width, wanted.height);
  const counts = { differing: 0, stray: 0, leaked: 0 };
  for (let at = 0; at < map.data.length; at += 4) {
    const [red, green, blue] = seen.data.subarray(at);
    const differs = CHANNELS.some((channel) => Math.abs(seen.data[at + channel] - wanted.data[at + channel]) > levels);
    const strays = differs && CHANNELS.some((channel) => isOutside(seen.data[at + channel], around(wanted, at + channel), levels));
    counts.differing += Number(differs);
    counts.stray += Number(strays);
    counts.leaked += Number(Math.min(red, blue) > green + 40);
    const grey = 14 + wanted.data[at + 1] / 5;
    map.data.set([...(strays ? RED : differs ? YELLOW : [grey, grey, grey + 6]), 255], at);
  }
  return { ...counts, map };
}

/** Whether it is all one colour, as when nothing was drawn. */
export function isBlank({ data }: ImageData): boolean {
  return data.every((value, at) => value === data[at % 4]);
}

/** One channel of a pixel and of its eight neighbours. */
function around({ data, width }: ImageData, at: number): number[] {
  const column = (at >> 2) % width;
  const across = [-1, 0, 1].filter((step) => column + step >= 0 && column + step < width);
  return [-width, 0, width].flatMap((row) => across.map((step) => data[at + (row + step) * 4] ?? data[at]));
}

function isOutside(value: number, others: number[], levels: number): boolean {
  return value < Math.min(...others) - levels || value > Math.max(...others) + levels;
}
