// The settings that a player can see on the machine.
import type { Values } from "../engine/protocol.js";

export type Key = keyof Values;

export function differs(key: Key, one: Values, other: Values): boolean {
  return JSON.stringify(one[key]) !== JSON.stringify(other[key]);
}

/** The sizes to show, with their odds. A usual size that the table skips earns nothing, and gets a row that says so. */
export function oddsUpRows(table: Values["odds_up"], usual: Values["odds_up"]): Values["odds_up"] {
  const largest = table.at(-1)?.[0] ?? Infinity;
  const skipped = usual.filter(([size]) => size < largest).map(([size]): [number, number] => [size, 0]);
  return [...new Map([...skipped, ...table])].sort(([one], [other]) => one - other);
}

/** The line nearest to a finger, whose depth is 0 at the top of a board and 1 at its floor. It stays below the top. */
export function lineAt(depth: number, rows: number): number {
  const nearest = Math.round((1 - depth) * rows);
  return Math.min(Math.max(nearest, 0), rows - 1);
}
