// What the log says of the rules. The answer outlasts a change of screen, and so does the worker, which remembers the
// cards that it has solved.
import { computed } from "@preact/signals";
import { Errand } from "../engine/errand.js";
import { Lane } from "../engine/lane.js";
import { nameOf } from "../parts/game-name.js";
import { log } from "./log.js";

const PATIENCE_MS = 3000;

export const checking = new Errand<"check">(new Lane(PATIENCE_MS));

/** The engine names each game by its date. */
export const namedEntries = computed(() => log.value.map((game) => ({ ...game.entry, date: nameOf(game) })));
/** Only a game with its card and its balls can test the rules. */
export const canCheck = computed(() => log.value.some(({ entry }) => entry.card !== null && entry.balls !== null));
