// What the page calls a game of the log.
import type { Game } from "../state/log.js";
import { dateOf } from "../state/time.js";
import { fullDates } from "../store/calendar.js";
import { t } from "../words.js";

export function nameOf({ id, entry, time }: Game): string {
  const toTheMinute = fullDates.value.get(id)?.replace(/(:\d\d):\d\d/, "$1");
  return (toTheMinute ?? entry.date) || t(`Added ${dateOf(time)}`, `${dateOf(time)} に追加`);
}
