/** One line of the report. `bound` is what the figure must reach, as `{ atMost }` or `{ atLeast }`, and `from` what it was worked out from. */
export function row(measure, figure, unit, bound = {}, from = '') {
  const holds = figure <= (bound.atMost ?? Infinity) && figure >= (bound.atLeast ?? -Infinity);
  return { measure, figure, unit, ...bound, holds, from };
}

export const ms = (milliseconds) => `${milliseconds.toPrecision(3)} ms`;
