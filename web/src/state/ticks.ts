// Where a chart's axis is marked.

/** Round whole numbers from `low` to `high`, at most seven of them. */
export function ticks(low: number, high: number): number[] {
  const MOST_STEPS = 6;
  const least = Math.max(1, (high - low) / MOST_STEPS);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step) - first + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}
