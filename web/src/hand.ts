// The card and game in hand, with undo. One that came by a link is kept apart from the reader's own.
import { askNow } from "./engine.js";
import type { Draft, Moment } from "./protocol.js";
import { type Hand, preferences, saveHand, savedHand } from "./store.js";

const [WIDTH, HEIGHT] = [6, 9];
const MOST_UNDONE = 200;

export function emptyHand(): Hand {
  const grid = () => Array.from({ length: HEIGHT }, () => Array<number>(WIDTH).fill(0));
  return { colours: grid(), numbers: grid(), balls: [], raised: [] };
}

let own = emptyHand();
let visited: Hand | null = null;
let earlier: Hand[] = [];
let tell = (): void => {};

export function loadHand(onChange: () => void): void {
  own = savedHand() ?? own;
  tell = onChange;
}

export function hand(): Hand {
  return visited ?? own;
}

function put(next: Hand): void {
  if (visited) visited = next;
  else saveHand((own = next));
  tell();
}

/** Changes a copy of the hand. With `sameStep`, one undo takes it back together with the change before. */
export function change(edit: (hand: Hand) => void, sameStep = false): void {
  const next = structuredClone(hand());
  edit(next);
  if (!sameStep) earlier = [...earlier.slice(-MOST_UNDONE), hand()];
  put(next);
}

export function replace(next: Hand): void {
  change((hand) => Object.assign(hand, next));
}

/** The hand that undo would bring back. */
export function before(): Hand | undefined {
  return earlier.at(-1);
}

export function undo(): void {
  const last = earlier.pop();
  if (last) put(last);
}

export function isVisiting(): boolean {
  return visited !== null;
}

/** Null goes back to the reader's own. */
export function visit(shared: Hand | null): void {
  [visited, earlier] = [shared, []];
}

export function isBlank(): boolean {
  return !hand().colours.flat().some(Boolean);
}

export function hasNumbers(): boolean {
  return hand().numbers.flat().some(Boolean);
}

/** What the engine makes of a card that is not blank. */
/** Kept, since every tap of a game needs it and none changes it. */
let drafted: { of: string; draft: Draft } | null = null;

export function draft(): Draft {
  const { colours, numbers } = hand();
  const of = JSON.stringify([colours, numbers, preferences().rules]);
  if (drafted?.of !== of) drafted = { of, draft: askNow("draft", { colours, numbers }) };
  return drafted.draft;
}

export function moment(): Moment {
  const { balls, raised } = hand();
  return { card: draft().card, balls, raised };
}
