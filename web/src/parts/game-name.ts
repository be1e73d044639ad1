// What the page calls a game of the log.
import type { Game } from "../state/log.js";
import { dateOf, respelt } from "../state/time.js";
import { t } from "../words.js";

export function nameOf({ entry, time }: Game): string {
  return respelt(entry.date) || t(`Added ${dateOf(time)}`, `${dateOf(time)} に追加`);
}
