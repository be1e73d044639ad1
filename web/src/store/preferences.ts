// The language, the rules and the usual bet, which every tab shares.
import { computed, signal } from "@preact/signals";
import { PREFERENCES, type Preferences, USUAL_PREFERENCES } from "./formats.js";
import { read, save, watch } from "./storage.js";

const KEY = "preferences";

function load(): Preferences {
  return read("localStorage", KEY, PREFERENCES) ?? USUAL_PREFERENCES;
}

const current = signal(load());
watch(KEY, () => (current.value = load()));

export const preferences = computed(() => current.value);
export const rules = computed(() => current.value.rules);

export function prefer(changes: Partial<Preferences>): void {
  current.value = { ...load(), ...changes };
  save(PREFERENCES, [[KEY, current.value]]);
}
