// What the log says of the rules. The answer outlasts a change of screen, and so does the worker, which remembers the
// cards that it has solved.
import { computed } from "@preact/signals";
import { Errand } from "../engine/errand.js";
import { Lane } from "../engine/lane.js";
import { hasAllBalls } from "../engine/layouts.js";
import type { Entry } from "../engine/protocol.js";
import { nameOf } from "../parts/game-name.js";
import { log } from "./log.js";

const PATIENCE_MS = 3000;

export const checking = new Errand<"check">(new Lane(PATIENCE_MS));

/** The engine names each game by its date. */
export const namedEntries = computed(() => log.value.map((game) => ({ ...game.entry, date: nameOf(game) })));

/** A draw that stops early may have ended in a full clear, but then it won chests. */
function canTestRules(entry: Entry): boolean {
  const mayHaveCleared = entry.balls !== null && Boolean(entry.chests?.length);
  return entry.card !== null && (hasAllBalls(entry) || mayHaveCleared);
}

export const canCheck = computed(() => log.value.some(({ entry }) => canTestRules(entry)));
