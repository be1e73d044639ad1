// When the log's games were played, as the engine reads their dates.
import { computed } from "@preact/signals";
import { askSurely } from "../engine/engine.js";
import type { Calendar } from "../engine/protocol.js";
import { eveningsOf } from "../state/evenings.js";
import { latestFirst } from "../state/log.js";
import { nowAt } from "../state/time.js";
import { log } from "./log.js";

export function readDates(dates: string[]): Calendar {
  return askSurely("calendar", { dates, now: nowAt(Date.now()) });
}

const calendar = computed(() => readDates(log.value.map(({ entry }) => entry.date)));

/** Each game's date in full, by its id. Null if it has none that can be read. */
export const fullDates = computed(() => new Map(log.value.map(({ id }, place) => [id, calendar.value.spelt[place]])));
export const evenings = computed(() => eveningsOf(log.value, calendar.value));
export const latestGames = computed(() => latestFirst(log.value, calendar.value));
