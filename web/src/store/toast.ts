// A passing message.
import { signal } from "@preact/signals";

const TOAST_MS = 3000;

export interface Toast {
  message: string;
  action?: { id?: string; label: string; run(): void };
}

export const toasted = signal<Toast | null>(null);
let timer = 0;

// The next verdict appears where a message stands, perhaps two taps later.
window.addEventListener("pointerdown", () => {
  if (!toasted.value?.action) toasted.value = null;
});

/** One with an action stays twice as long. */
export function toast(message: string, action?: Toast["action"]): void {
  toasted.value = { message, action };
  window.clearTimeout(timer);
  timer = window.setTimeout(() => (toasted.value = null), action ? 2 * TOAST_MS : TOAST_MS);
}
