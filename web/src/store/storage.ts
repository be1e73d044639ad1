// The browser's storage, and memory for whatever it will not take.
import { signal } from "@preact/signals";
import { type Format, decode, encode } from "./formats.js";

const PREFIX = "magical-mine:";

export type Area = "localStorage" | "sessionStorage";

/** Whether the browser has refused to read or to write. */
export const wasRefused = signal(false);
/** Whether some item is damaged or from a later release. */
export const hasUnreadable = signal(false);

/** How many saves have failed that the player must be told of. */
export const failedSaves = signal(0);
export const unsavedKeys = signal<string[]>([]);

/** Items that could not be saved, with null for one that could not be removed. */
const unsaved = new Map<string, string | null>();
/** The keys of unreadable items, which are never written over. */
const unreadable = new Set<string>();

function stored(area: Area, key: string): string | null {
  if (area === "localStorage" && unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return window[area].getItem(PREFIX + key);
  } catch {
    wasRefused.value = true;
    return null;
  }
}

export function read<Value>(area: Area, key: string, format: Format<Value>): Value | null {
  const text = stored(area, key);
  if (text === null) return null;
  const value = decode(format, key, text);
  if (value === null) {
    if (area === "localStorage") unreadable.add(key);
    hasUnreadable.value = true;
  }
  return value;
}

function put(area: Area, key: string, text: string | null): boolean {
  try {
    if (text === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

/** Tries all that is unsaved, since there may be room by now. Removals go first, because they make room. */
export function flush(): void {
  const items = [...unsaved].filter(([key]) => !unreadable.has(key));
  const removals = items.filter(([, text]) => text === null);
  const writes = items.filter(([, text]) => text !== null);
  for (const [key, text] of [...removals, ...writes]) {
    if (put("localStorage", key, text)) unsaved.delete(key);
    else wasRefused.value = true;
  }
  unsavedKeys.value = [...unsaved.keys()];
  if (unsaved.size > 0) return;
  wasRefused.value = false;
  failedSaves.value = 0;
}

/** Saves values by their keys, and removes those that are null. Says whether all of that worked. */
export function write<Value>(format: Format<Value>, items: [string, Value | null][]): boolean {
  for (const [key, value] of items) unsaved.set(key, value === null ? null : encode(format, value));
  flush();
  return items.every(([key]) => !unsaved.has(key));
}

/** Like `write`, for what the player chose to save. Each failure is announced. */
export function save<Value>(format: Format<Value>, items: [string, Value | null][]): boolean {
  const isSaved = write(format, items);
  if (!isSaved) failedSaves.value++;
  return isSaved;
}

/** It is only a copy, so a failure loses nothing. */
export function writeInTab<Value>(format: Format<Value>, key: string, value: Value | null): void {
  put("sessionStorage", key, value === null ? null : encode(format, value));
}

/** For what can be worked out again. It is passed over if it is unreadable, and a failure loses nothing. */
export function readSpare<Value>(key: string, format: Format<Value>): Value | null {
  const text = stored("localStorage", key);
  return text === null ? null : decode(format, key, text);
}

export function writeSpare<Value>(format: Format<Value>, key: string, value: Value): void {
  put("localStorage", key, encode(format, value));
}

/** The keys that begin in a way. */
export function keys(start: string): string[] {
  const all = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) all.add(key.slice(PREFIX.length));
  } catch {
    wasRefused.value = true;
  }
  return [...all].filter((key) => key.startsWith(start));
}

/** Calls back when another tab changes an item whose key begins in a way, or clears them all. */
export function watch(start: string, changed: () => void): void {
  let timer = 0;
  window.addEventListener("storage", ({ key }) => {
    if (key !== null && !key.startsWith(PREFIX + start)) return;
    // An import in another tab changes many items, and one call is enough for them all.
    window.clearTimeout(timer);
    timer = window.setTimeout(changed);
  });
  // A page that comes back from the browser's history has missed the events.
  window.addEventListener("pageshow", ({ persisted }) => persisted && changed());
}
