// What has been typed into the form of a logged game, and not saved. It outlasts Back and a reload.
import { signal } from "@preact/signals";
import type { Typed } from "../state/hand.js";
import type { Format } from "./formats.js";
import { read, writeInTab } from "./storage.js";

const KEY = "mending";
/** By the id of the game. */
const MENDING: Format<Record<string, Typed>> = { migrations: [], complete: (typed) => ({ ...typed }) };

export const mending = signal(read("sessionStorage", KEY, MENDING) ?? {});

/** Null drops all that was typed for the game. */
export function typeMend(id: string, changes: Typed | null): void {
  const { [id]: typed, ...others } = mending.value;
  mending.value = changes ? { ...others, [id]: { ...typed, ...changes } } : others;
  writeInTab(MENDING, KEY, mending.value);
}
