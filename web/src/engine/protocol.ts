// Generated from src/phone by `PROTOCOL=overwrite cargo test --lib typescript`.

export type Arrival = { log: Array<Dated>, games: Array<Dated>, };

/**
 * A game as its form holds it: text where the player types, and lists where they tap.
 */
export type Cells = { date: string, card: string, crystals: string, colours: string, balls: string, chests: Array<number> | null, raised: Array<number> | null, chest_odds: string, bet: string, win: string, };

export type Checked = { conclusion: Conclusion,
/**
 * The places, among the games asked about, of those that do not fit.
 */
missed: Array<number>, };

export type Choice = { value: string, label: string, };

export type Conclusion = { html: string,
/**
 * The rules file that the log points to, if those are not the rules in force.
 */
rules: string | null, };

/**
 * Only the page knows the device's time zone, so it reads the date.
 */
export type Dated = { entry: Entry,
/**
 * Every time that its date may mean, in milliseconds. 3/4/2026 has two, and free text none.
 */
times: Array<number>,
/**
 * Whether its date gives the time of day.
 */
has_clock: boolean, };

export type Difference = { name: string,
/**
 * In the log, where it is empty if it was not recorded.
 */
old: string, new: string, };

export type Draft = {
/**
 * Its text with its numbers, and without them.
 */
card: string, layout: string,
/**
 * The wheel's numbers that are not on it yet.
 */
missing: Array<number>, doubled: Array<number>,
/**
 * The cells, in reading order, of crystals with no number.
 */
bare: Array<number>, };

/**
 * What a player saw of a game. Null is "not recorded".
 */
export type Entry = {
/**
 * As it was typed, and empty if it was not.
 */
date: string,
/**
 * A card line.
 */
card: string | null, crystals: number | null, colours: number | null,
/**
 * Each lotta's.
 */
balls: Array<Array<number>> | null,
/**
 * Those that were won, from 1.
 */
chests: Array<number> | null,
/**
 * The chest that each odds-up raised.
 */
raised: Array<number> | null,
/**
 * What every chest showed at the end.
 */
chest_odds: Array<number> | null, bet: number | null, win: number | null, };

/**
 * Why something was refused.
 */
export type ErrorKind = "encoding" | "no_grid" | "syntax" | "ambiguous" | "out_of_range" | "mismatch" | "over_limit" | "too_large" | "file" | "usage";

export type Failure = { kind: ErrorKind, message: string, };

export type Field = { key: string, name: string, value: string,
/**
 * The default, in words.
 */
usual: string, choices: Array<Choice> | null,
/**
 * How well the default is known, and what shows it.
 */
standing: string, grounds: string, };

export type Form = { cells: Cells,
/**
 * How many chests its card has.
 */
width: number, };

/**
 * One moment of a game, for a script to show on the drawing of its start.
 */
export type Frame = {
/**
 * The lotta's number from 1, or 0 before any ball.
 */
lotta: number,
/**
 * `start`, `hit`, `gone`, `fall` or `rest`.
 */
phase: string, title: string, caption: string,
/**
 * For each crystal, label 1 first, how many rows it has fallen, or none if it has gone.
 */
drops: Array<number | null>,
/**
 * The labels of the crystals that are about to go.
 */
hit: Array<number>,
/**
 * For each chest, the row that it rides on.
 */
chests: Array<number>, won: Array<number>, raised: Array<number>,
/**
 * What each chest pays, as far as is known.
 */
odds: Array<string>, };

export type Grids = { colours: Array<Array<number>>, numbers: Array<Array<number>>, };

export type Headline = { worth: string,
/**
 * The chance of a full clear, as a percentage and as "1 in n".
 */
clear: string, often: string, };

export type Hope = "best" | "good";

export type Imported = { games: Array<Entry>,
/**
 * Those that say what was left out come first.
 */
notes: Array<string>, };

export type Language = "en" | "ja";

export type Limits = {
/**
 * Of a real card.
 */
width: number, height: number, colours: number,
/**
 * Of any file. A longer one is refused.
 */
most_bytes: number, };

export type Linked = { grids: Grids, balls: Array<number>,
/**
 * The chest that each odds-up raised, or 0.
 */
raised: Array<number>, };

/**
 * A card, and the game on it so far.
 */
export type Moment = { card: string, balls: Array<number>,
/**
 * The chest that the player saw each odds-up raise, or 0.
 */
raised: Array<number>, };

export type NextBall = { number: number, payout_rate: number, worth: string, effects: string, hope: Hope | null,
/**
 * What the headline will be if this number lands.
 */
headline: Headline, };

export type Odds = { payout_rate: number, full_clear: number,
/**
 * The payout rate in words.
 */
rate: string, headline: Headline,
/**
 * The mean win, if there is a bet.
 */
medals: string | null,
/**
 * Each chest's chance of being won.
 */
chests: Array<string>, next: Array<NextBall>, basis: string,
/**
 * A warning, if the figures are simulated.
 */
estimate: string | null, caveats: string, };

export type OddsAsked = { moment: Moment,
/**
 * Whether to value each ball that may come next.
 */
next: boolean, bet: number | null, };

export type Played = { svg: string, frames: Array<Frame>,
/**
 * The balls so far, by lotta.
 */
drawn: Array<Array<number>>,
/**
 * How many balls each lotta has.
 */
lottas: Array<number>, pockets: number,
/**
 * For each odds-up so far, its chest, if that is known and the rules allow it.
 */
picks: Array<number | null>, };

/**
 * The question and the answer of each ask.
 */
export type Protocol = { limits: [null, Limits], draft: [Grids, Draft], read_cards: [null, Array<ReadCard>], rank: [string, Ranked], read_link: [string, Linked], write_link: [Moment, string], play: [Moment, Played], details: [Moment, string], odds: [OddsAsked, Odds], form: [Entry, Form], tidy: [Cells, Entry], write_log: [Array<Entry>, string], read_log: [null, Imported], repeats: [Arrival, Array<Verdict>], check: [Array<Entry>, Checked], wheel: [Array<Entry>, Conclusion], settings: [Array<string>, Settings], read_bet: [string, number | null], };

export type Ranked = {
/**
 * The share of dealt cards that pay less.
 */
rank: number, text: string, };

export type ReadCard = {
/**
 * Of its sheet.
 */
name: string | null, grids: Grids, notes: Array<string>, };

export type Reply<Answer> = { "ok": Answer } | { "error": Failure };

export type Settings = {
/**
 * A rules file.
 */
rules: string, pockets: number, fields: Array<Field>, };

export type Verdict = { "is": "new" } | { "is": "known" } | { "is": "different",
/**
 * That of the log's game.
 */
place: number,
/**
 * If not, they may be two games.
 */
is_sure: boolean, differences: Array<Difference>,
/**
 * What the log's game becomes if the arriving one is preferred.
 */
amended: Entry, };
