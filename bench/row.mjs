/** One line of the report. `bound` is `{ atMost }` or `{ atLeast }`, and `from` says what the figure was worked out from. */
export function row(measure, figure, unit, bound = {}, from = '') {
  const holds = figure <= (bound.atMost ?? Infinity) && figure >= (bound.atLeast ?? -Infinity);
  return { measure, figure, unit, ...bound, holds, from };
}

export const ms = (milliseconds) => `${milliseconds.toPrecision(3)} ms`;
