// What the engine says of sizes and of the settings. Neither is read before the engine has started.
import { computed } from "@preact/signals";
import { askSurely } from "./engine.js";

export const limits = computed(() => askSurely("limits", null));
export const settings = computed(() => askSurely("settings", []));
