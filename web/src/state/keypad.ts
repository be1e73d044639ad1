// Typing a bet and a win on the page's own keypad.

export type Box = "bet" | "win";

export interface Keypad {
  bet: string;
  win: string;
  /** The box that the keys go to. */
  box: Box;
  /** Whether the next digit replaces what the box holds. */
  isFresh: boolean;
}

/** As many as a box has room for. */
const MOST_DIGITS = 7;

/** With what was typed earlier, if anything was. */
export function keypadFor(usualBet: number | null, typed: { bet?: string; win?: string }): Keypad {
  const { bet = String(usualBet ?? ""), win = "" } = typed;
  return { bet, win, box: bet === "" ? "bet" : "win", isFresh: win === "" };
}

export function choose(keypad: Keypad, box: Box): Keypad {
  return { ...keypad, box, isFresh: true };
}

export function press(keypad: Keypad, digit: number): Keypad {
  const kept = keypad.isFresh ? "" : keypad[keypad.box];
  if (kept.length === MOST_DIGITS) return keypad;
  return { ...keypad, [keypad.box]: String(Number(`${kept}${digit}`)), isFresh: false };
}

export function erase(keypad: Keypad): Keypad {
  return { ...keypad, [keypad.box]: keypad[keypad.box].slice(0, -1), isFresh: false };
}
