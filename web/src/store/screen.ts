// Which screen is shown.
import { signal } from "@preact/signals";

export type Screen = "card" | "play" | "log" | "settings";

export const screen = signal<Screen>("card");

export function show(next: Screen): void {
  screen.value = next;
}
