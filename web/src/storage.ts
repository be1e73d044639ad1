// The browser's storage, with a version on every value, and memory for whatever it will not take.

export const VERSION = 1;
export const PREFIX = "magical-mine:";

export type Area = "localStorage" | "sessionStorage";
export type Trouble = "refused" | "unreadable";

/** Values that could not be saved, with null for one that could not be removed. */
const unsaved = new Map<string, string | null>();
/** Keys whose values are damaged or from a later version. They are never written over. */
const unreadable = new Set<string>();
let tell: (trouble: Trouble) => void = () => {};

export function onTrouble(listener: (trouble: Trouble) => void): void {
  tell = listener;
}

function stored(area: Area, key: string): string | null {
  if (area === "localStorage" && unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return window[area].getItem(PREFIX + key);
  } catch {
    tell("refused");
    return null;
  }
}

export function read<Value>(area: Area, key: string, isValid: (value: Value) => boolean): Value | null {
  const text = stored(area, key);
  if (text === null) return null;
  try {
    const { version, value } = JSON.parse(text) as { version: number; value: Value };
    if (version === VERSION && isValid(value)) return value;
  } catch {
    // It is damaged, and is treated as one from a later version is.
  }
  if (area === "localStorage") unreadable.add(key);
  tell("unreadable");
  return null;
}

/** Saves a value, or removes it for null. Says whether that worked. */
export function write(area: Area, key: string, value: unknown): boolean {
  const text = value === null ? null : JSON.stringify({ version: VERSION, value });
  const isLocal = area === "localStorage";
  if (isLocal) unsaved.set(key, text);
  if (isLocal && unreadable.has(key)) return false;
  try {
    if (text === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, text);
    if (isLocal) unsaved.delete(key);
    return true;
  } catch {
    if (isLocal) tell("refused");
    return false;
  }
}

/** The keys that begin in a way, in order. */
export function keys(start: string): string[] {
  const all = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) all.add(key.slice(PREFIX.length));
  } catch {
    tell("refused");
  }
  return [...all].filter((key) => key.startsWith(start)).sort();
}
