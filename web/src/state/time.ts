// A game's date is text, as players and spreadsheets write it. Its time is what that text means on this device.

const YEAR_FIRST = /^(?<year>\d{4})\s*[-/.年]\s*(?<month>\d{1,2})\s*[-/.月]\s*(?<day>\d{1,2})(?!\d)/;
const CLOCK = /(?<hour>\d{1,2})[:時](?<minute>\d{2})(?::(?<second>\d{2}))?\s*(?<half>[ap]m)?/i;

/** In milliseconds, or null unless the text begins with a year, a month and a day. 3/4/2026 could be either month. */
export function readTime(date: string): number | null {
  const text = date.normalize("NFKC").trim();
  const day = YEAR_FIRST.exec(text)?.groups;
  if (!day) return null;
  const time = new Date(Number(day.year), Number(day.month) - 1, Number(day.day));
  const isReal = time.getMonth() === Number(day.month) - 1 && time.getDate() === Number(day.day);
  if (!isReal) return null;
  const clock = CLOCK.exec(text)?.groups;
  if (!clock) return time.getTime();
  const half = clock.half?.toLowerCase();
  const hour = half ? (Number(clock.hour) % 12) + (half === "pm" ? 12 : 0) : Number(clock.hour);
  return time.setHours(hour, Number(clock.minute), Number(clock.second ?? 0));
}

/** As `2026-12-25 21:00`. */
export function dateOf(time: number): string {
  const MINUTE_MS = 60_000;
  const local = new Date(time - new Date(time).getTimezoneOffset() * MINUTE_MS);
  return local.toISOString().slice(0, 16).replace("T", " ");
}
