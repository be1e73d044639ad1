// A game's date is text, as players and spreadsheets write it. Its time is what that text means on this device.

const YEAR_FIRST = /^(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})(?!\d)/;
const YEAR_LAST = /^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|\d{2})(?!\d)/;
const CLOCK = /(?<hour>\d{1,2})[:時](?<minute>\d{2})(?::(?<second>\d{2}))?\s*(?<half>[ap]m)?/i;

type Day = [year: number, month: number, day: number];

function daysIn(text: string): Day[] {
  const numbers = (form: RegExp) => form.exec(text)?.slice(1).map(Number);
  const yearFirst = numbers(YEAR_FIRST);
  if (yearFirst) return [yearFirst as Day];
  const yearLast = numbers(YEAR_LAST);
  if (!yearLast) return [];
  const [first, second, last] = yearLast;
  const CENTURY = 2000;
  const year = last < 100 ? CENTURY + last : last;
  const days: Day[] = [
    [year, first, second],
    [year, second, first],
  ];
  // A short year may stand at either end.
  return last < 100 ? [...days, [CENTURY + first, second, last]] : days;
}

function timeOn([year, month, day]: Day, text: string): number | null {
  const time = new Date(year, month - 1, day);
  const isReal = time.getMonth() === month - 1 && time.getDate() === day;
  if (!isReal) return null;
  const clock = CLOCK.exec(text)?.groups;
  if (!clock) return time.getTime();
  const half = clock.half?.toLowerCase();
  const hour = half ? (Number(clock.hour) % 12) + (half === "pm" ? 12 : 0) : Number(clock.hour);
  return time.setHours(hour, Number(clock.minute), Number(clock.second ?? 0));
}

/** Every time that a date may mean, in milliseconds. 3/4/2026 could be in either month. */
export function readTimes(date: string): number[] {
  const text = date.normalize("NFKC").trim();
  return [...new Set(daysIn(text).flatMap((day) => timeOn(day, text) ?? []))];
}

/** Null unless the date can mean only one time. */
export function readTime(date: string): number | null {
  const times = readTimes(date);
  return times.length === 1 ? times[0] : null;
}

/** Whether it gives a day and the time of that day. */
export function hasClock(date: string): boolean {
  return readTimes(date).length > 0 && CLOCK.test(date.normalize("NFKC"));
}

/** In the page's own spelling if it is only a date, and otherwise as it was typed. */
export function respelt(date: string): string {
  const time = readTime(date);
  const rest = date.normalize("NFKC").replace(YEAR_FIRST, "").replace(YEAR_LAST, "").replace(CLOCK, "");
  if (time === null || /[^\sT日分]/.test(rest)) return date;
  return hasClock(date) ? dateOf(time) : dayOf(time);
}

/** As `2026-12-25 21:00`. */
export function dateOf(time: number): string {
  const MINUTE_MS = 60_000;
  const local = new Date(time - new Date(time).getTimezoneOffset() * MINUTE_MS);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

/** As `2026-12-25`. */
export function dayOf(time: number): string {
  return dateOf(time).split(" ")[0];
}
