// Each message is written in both languages at one place.
import { computed } from "@preact/signals";
import type { Language } from "./engine/protocol.js";
import { preferences } from "./store/preferences.js";

export const lang = computed<Language>(
  () => preferences.value.lang ?? (navigator.language.toLowerCase().startsWith("ja") ? "ja" : "en"),
);

export function t(en: string, ja: string): string {
  return lang.value === "ja" ? ja : en;
}
