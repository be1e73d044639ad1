// A passing message.
import { signal } from "@preact/signals";
import { t } from "../words.js";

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

/** Says something more, and keeps any way to undo that is on offer. */
export function addToToast(message: string): void {
  const shown = toasted.value;
  toast(shown ? `${shown.message}\n${message}` : message, shown?.action ?? { label: "OK", run() {} });
}

export function toastUndo(id: string, message: string, run: () => void): void {
  toast(message, { id, label: t("Undo", "元に戻す"), run });
}
