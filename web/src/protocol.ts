// The requests that src/phone answers, and their answers.
import type { Frame } from "../../src/report/html/board.js";

export interface Grids {
  colours: number[][];
  numbers: number[][];
}

export interface Moment {
  card: string;
  balls: number[];
  /** The chest that the player saw each odds-up raise, or 0. */
  raised: number[];
}

/** A game of the log, as the cells of its row. An empty one is not recorded. */
export interface Entry {
  date: string;
  card: string;
  balls: string;
  chests: string;
  raised: string;
  bet: string;
  win: string;
}

export interface Draft {
  card: string;
  layout: string;
  missing: number[];
  doubled: number[];
  /** The cells, in reading order, of crystals with no number. */
  bare: number[];
}

export interface Played {
  svg: string;
  frames: Frame[];
  drawn: string;
  lottas: number[];
  pockets: number;
  /** For each odds-up so far, its chest, if that is known and the rules allow it. */
  picks: (number | null)[];
}

export interface Next {
  /** What the headline will be if this number lands. */
  headline: Pick<Odds, "worth" | "clear" | "often">;
  number: number;
  payout_rate: number;
  worth: string;
  effects: string;
  hope: "best" | "good" | null;
}

export interface Odds {
  payout_rate: number;
  full_clear: number;
  rate: string;
  worth: string;
  medals: string | null;
  clear: string;
  often: string;
  chests: string[];
  next: Next[];
  basis: string;
  estimate: string | null;
  caveats: string;
}

export interface Field {
  key: string;
  name: string;
  value: string;
  usual: string;
  choices: { value: string; label: string }[] | null;
  standing: string;
  grounds: string;
}

export interface Conclusion {
  html: string;
  /** The rules that the log points to, if they are not those in force. */
  rules: string | null;
}

type None = Record<never, never>;

export interface Protocol {
  draft: [Grids, Draft];
  read_cards: [None, { name: string | null; grids: Grids; notes: string[] }[]];
  rank: [{ card: string }, { rank: number; text: string }];
  read_link: [{ card: string; drawn: string; raised: string }, { grids: Grids; balls: number[]; raised: number[] }];
  play: [Moment, Played];
  odds: [{ moment: Moment; next: boolean; bet: number | null }, Odds];
  details: [Moment, string];
  write_log: [{ games: Entry[] }, string];
  read_log: [None, { games: Entry[]; notes: string[] }];
  tidy: [{ game: Entry }, Entry];
  check: [{ games: Entry[] }, Conclusion & { missed: number[] }];
  wheel: [{ games: Entry[] }, Conclusion];
  settings: [{ changes: string[] }, { rules: string; pockets: number; fields: Field[] }];
}

export type Ask = keyof Protocol;
export type Question<A extends Ask> = Protocol[A][0];
export type Answer<A extends Ask> = Protocol[A][1];

/** What a worker is sent: first the engine, and then requests. */
export type ToWorker = { engine: ArrayBuffer } | { request: string; file: Uint8Array };
