// The browser's storage, and memory for whatever it will not take.
import { signal } from "@preact/signals";
import { type Format, decode, encode } from "./formats.js";

const PREFIX = "magical-mine:";

export type Area = "localStorage" | "sessionStorage";

/** Whether the browser has refused to read or to write. */
export const wasRefused = signal(false);
/** Whether some item is damaged or from a later release. */
export const hasUnreadable = signal(false);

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

/** Saves a value, or removes it for null. Says whether that worked. */
export function write<Value>(area: Area, key: string, format: Format<Value>, value: Value | null): boolean {
  const text = value === null ? null : encode(format, value);
  const isLocal = area === "localStorage";
  if (isLocal) unsaved.set(key, text);
  if (isLocal && unreadable.has(key)) return false;
  try {
    if (text === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, text);
    if (isLocal) unsaved.delete(key);
    return true;
  } catch {
    if (isLocal) wasRefused.value = true;
    return false;
  }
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
  window.addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(PREFIX + start)) changed();
  });
}
