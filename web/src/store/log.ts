// The log, as every tab shares it. Each game has a key of its own, so that two tabs cannot write over each other's.
import { computed, signal } from "@preact/signals";
import type { Entry } from "../engine/protocol.js";
import { type Edit, type Game, type Log, applied, gameOf, inOrder } from "../state/log.js";
import { merged } from "../state/merge.js";
import { GAME, GAME_KEY } from "./formats.js";
import { keys, read, save, unsavedKeys, watch } from "./storage.js";

function load(): Log {
  return inOrder(keys(GAME_KEY).flatMap((key) => read("localStorage", key, GAME) ?? []));
}

const current = signal(load());
watch(GAME_KEY, () => (current.value = load()));

export const log = computed(() => current.value);

/** How many games would be lost, or would lose a change, if the page were closed now. */
export const unsavedGames = computed(() => unsavedKeys.value.filter((key) => key.startsWith(GAME_KEY)).length);

let idsMade = 0;

export function newGame(entry: Entry): Game {
  const now = Date.now();
  const id = [now, String(idsMade++).padStart(6, "0"), Math.random().toString(36).slice(2, 8)].join("-");
  return gameOf(id, entry, now);
}

/** Changes that the last edit wrote over, although it had not seen them. Applying this brings them back. */
export const overwritten = signal<Edit | null>(null);

/** Says whether all of the edit is saved. */
export function commit(edit: Edit): boolean {
  const merge = merged(edit, (id) => read("localStorage", GAME_KEY + id, GAME));
  overwritten.value = merge.overwritten;
  current.value = applied(current.value, merge.edit);
  return save(
    GAME,
    merge.edit.changes.map(({ id, after }) => [GAME_KEY + id, after]),
  );
}
