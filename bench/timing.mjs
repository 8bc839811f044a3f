/** Warm-up, and then timing, each end at whichever comes first, so that a GPU gets hot and a software driver does not take all day. */
const WARM_UP = { rounds: 60, milliseconds: 1500 };
const TIMING = { rounds: 200, milliseconds: 3000, fewest: 9 };

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * Times contestants side by side. They take turns, and turns at going first, so that a change in the machine's load falls on each alike.
 * For each it gives the median `cpu` milliseconds of its `frame()`, and the `total` until `settle()` has resolved as well.
 * A turn is one frame, or with `turnMs` as many as start in that time: a quick contestant is then not timed only in a slow one's cold wake.
 */
export async function race(contestants, settle = () => {}, turnMs = 0) {
  const round = async (number, times) => {
    for (let turn = 0; turn < contestants.length; turn++) {
      const index = (number + turn) % contestants.length;
      const end = performance.now() + turnMs;
      do {
        const start = performance.now();
        contestants[index].frame();
        const cpu = performance.now() - start;
        await settle();
        times?.[index].push({ cpu, total: performance.now() - start });
      } while (performance.now() < end);
    }
  };
  // The first frame uploads everything, and may compile shaders.
  await round(0);
  await repeat(WARM_UP, round);
  const times = contestants.map(() => []);
  await repeat(TIMING, (number) => round(number, times));
  return times.map((frames) => ({
    cpu: median(frames.map(({ cpu }) => cpu)),
    total: median(frames.map(({ total }) => total)),
  }));
}

async function repeat({ rounds, milliseconds, fewest = 2 }, round) {
  const end = performance.now() + milliseconds;
  for (let number = 0; number < fewest || (number < rounds && performance.now() < end); number++) await round(number);
}

/** Milliseconds that this process has spent on a CPU, collecting garbage included. Other programs do not add to it. */
export function cpuTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
