// Whether the browser will keep the log, and how much of it is nowhere else.
import { computed, signal } from "@preact/signals";
import { isInsideApp, riskIn, shouldRemind } from "../state/risk.js";
import { log } from "./log.js";
import { prefer, preferences } from "./preferences.js";

const isWebKit = navigator.vendor.startsWith("Apple");
const isOnHomeScreen = matchMedia("(display-mode: standalone)").matches;
const isInApp = isInsideApp(navigator.userAgent, isOnHomeScreen);
const isPersistent = signal(false);
void navigator.storage?.persisted?.().then((answer) => (isPersistent.value = answer));

/** Such an app does not see what was logged in Safari. */
export const hasOwnStorage = isWebKit && isOnHomeScreen;

export const risk = computed(() => riskIn({ isInApp, isWebKit, isOnHomeScreen, isPersistent: isPersistent.value }));

export const unexported = computed(() => {
  const exported = preferences.value.exported ?? "";
  return log.value.filter(({ id }) => id > exported).length;
});

export const isReminding = signal(false);
let hasReminded = false;

/** After a game is logged, asks the browser to keep the log. It reminds the player at most once in a visit. */
export async function safeguard(): Promise<void> {
  if (!hasReminded && shouldRemind(risk.value, log.value.length, unexported.value)) {
    hasReminded = true;
    isReminding.value = true;
  }
  isPersistent.value = (await navigator.storage?.persist?.()) ?? false;
}

export function noteExport(): void {
  const ids = log.value.map(({ id }) => id);
  isReminding.value = false;
  prefer({ exported: ids.sort().at(-1) ?? null });
}
