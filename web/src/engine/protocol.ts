// Generated from src/phone by `PROTOCOL=overwrite cargo test --lib typescript`.

export type Arrival = { log: Array<Entry>,
/**
 * The id under which each of the log's games is exported.
 */
ids: Array<string>,
/**
 * With their dates as they were typed.
 */
games: Array<Entry>, now: Now, };

/**
 * One moment of a game, for a script to show on the drawing of its start.
 */
export type BoardState = {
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

export type Calendar = {
/**
 * Each date in full, which sorts by time, or null if it is empty or cannot be read.
 */
spelt: Array<string | null>,
/**
 * The places of each evening's games, in order of time. The undated ones come last.
 */
evenings: Array<Array<number>>,
/**
 * On the dates that cannot be read, or not for sure.
 */
notes: Array<string>, };

export type CardSoFar = {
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
bare: Array<number>,
/**
 * The cells of crystals that are larger or smaller than any real one.
 */
odd: Array<number>, crystals: number, colours: number, };

export type Checked = { conclusion: Conclusion,
/**
 * The places, among the games asked about, of those that do not fit.
 */
missed: Array<number>, };

export type Conclusion = { html: string,
/**
 * The rules file that the log points to, if those are not the rules in force.
 */
rules: string | null, };

export type DatesAsked = {
/**
 * In the order of their rows.
 */
dates: Array<string>, now: Now, };

export type Difference = { name: string,
/**
 * In the log, where it is empty if it was not recorded.
 */
old: string, new: string, };

/**
 * The group that earned an odds-up.
 */
export type Earned = {
/**
 * From 1.
 */
lotta: number, ball: number, colour: number, size: number,
/**
 * The labels of its crystals.
 */
crystals: Array<number>, };

/**
 * What a player saw of a game. Null is "not recorded".
 */
export type Entry = {
/**
 * Empty if it was not given.
 */
date: string,
/**
 * The one that it was imported with. The page gives every game one for an export.
 */
game_id: string | null,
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
 * The chest that each odds-up raised, or 0 if it was not seen.
 */
raised: Array<number> | null,
/**
 * What every chest showed at the end.
 */
chest_odds: Array<number> | null, bet: number | null, win: number | null, };

/**
 * A game as its form holds it: text where the player types, and lists where they tap.
 */
export type EntryForm = { date: string, game_id: string | null, card: string, crystals: string, colours: string, balls: string,
/**
 * The sizes of the lottas that it was played in, which the settings may no longer have.
 */
lottas: Array<number> | null, chests: Array<number> | null, raised: Array<number> | null, chest_odds: string, bet: string, win: string, };

/**
 * Why something was refused.
 */
export type ErrorKind = "encoding" | "no_grid" | "syntax" | "ambiguous" | "out_of_range" | "mismatch" | "over_limit" | "too_large" | "file" | "usage";

export type Evening = {
/**
 * For each game, or null if its card cannot be valued.
 */
cards: Array<Valued | null>,
/**
 * The mean of their payout rates.
 */
payout_rate: number | null,
/**
 * The 95% interval for the mean of the machine's cards.
 */
interval: [number, number] | null, reckoning: Reckoning, };

export type EveningAsked = {
/**
 * In the order played.
 */
games: Array<Entry>,
/**
 * The model's.
 */
kinds: Array<Kind>, };

export type Failure = { kind: ErrorKind, message: string, };

export type Field = { key: string, name: string,
/**
 * How well the default is known: `printed`, `reported` or `assumed`.
 */
evidence: string, };

export type Form = { cells: EntryForm,
/**
 * How many chests its card has.
 */
width: number, };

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

/**
 * The dealt cards with the same counts.
 */
export type Kind = { crystals: number, colours: number,
/**
 * The mean of their payout rates, and the variance.
 */
payout_rate: number, variance: number, usual: Usual, full_clear: number,
/**
 * Roughly what a game on one of them pays, in millionths of the bet, with the chances.
 */
payouts: Array<[number, number]>, };

export type KindBet = { kind: Kind, bet: number, };

/**
 * How much of a card was recorded.
 */
export type Known = "counts" | "colours" | "numbers";

export type Language = "en" | "ja";

/**
 * How long some medals last.
 */
export type Lasting = {
/**
 * The games that were followed, and the chance of running out within them.
 */
games: number, broke: number,
/**
 * The games by which one evening in 20, one in four and one in two have run out, if so many do.
 */
one_in_twenty: number | null, one_in_four: number | null, one_in_two: number | null, };

export type LastingAsked = { evening: EveningAsked, medals: number, bet: number, };

export type Limits = {
/**
 * Of a real card.
 */
width: number, height: number, colours: number,
/**
 * The counts of crystals and of colours that real cards have.
 */
crystal_counts: Array<number>, colour_counts: [number, number],
/**
 * Of a whole draw, under the rules in force.
 */
balls: number,
/**
 * Of any file. A longer one is refused.
 */
most_bytes: number, };

export type Linked = { grids: Grids,
/**
 * Whether its numbers were still being entered, so that it is played on its layout.
 */
is_unfinished: boolean, balls: Array<number>,
/**
 * The chest that each odds-up raised, or 0.
 */
raised: Array<number>,
/**
 * Whether it has no checksum, and ends with what looks like only the start of a real card.
 */
seems_cut: boolean, };

/**
 * Some games, beside what chance would give them.
 */
export type Luck = {
/**
 * The medals that they would win in all, on average.
 */
worth: number,
/**
 * The 5th and 95th percentiles of that total.
 */
low: number, high: number, result: Side, games: number, bet: number, win: number, net: number, };

/**
 * Our dealer's cards under some rules.
 */
export type Model = {
/**
 * The mean payout rate of ordinary cards, which are not chance cards. Each kind counts alike.
 */
payout_rate: number,
/**
 * Each ordinary card's, ascending.
 */
rates: Array<number>, kinds: Array<Kind>, };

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

/**
 * WebAssembly has no clock, so the page says what day it is.
 */
export type Now = { year: number, month: number, day: number,
/**
 * Ahead of UTC.
 */
offset_minutes: number, };

/**
 * What a layout pays, over the numbers that our dealer could give it.
 */
export type Numberings = { payout_rate: number, usual: Usual, };

export type OddsAsked = { moment: Moment,
/**
 * Whether to value each ball that may come next.
 */
next: boolean, bet: number | null, };

/**
 * The file is its red, green, blue and opacity, row by row.
 */
export type PictureAsked = { width: number, height: number,
/**
 * In pixels, clockwise from the card's top left. Without them, the card is looked for.
 */
corners: [[number, number], [number, number], [number, number], [number, number]] | null, };

export type Placing = { is_top: boolean,
/**
 * Of the cards between it and that end. It is never 0.
 */
percent: number, };

export type Played = { svg: string, frames: Array<BoardState>,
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
picks: Array<number | null>,
/**
 * In the same order.
 */
odds_ups: Array<Earned>,
/**
 * After the last ball, or a full clear.
 */
is_over: boolean, is_full_clear: boolean,
/**
 * For a card with no numbers.
 */
stand_ins: StandIns | null, };

/**
 * The medals won less those bet, after some games.
 */
export type Point = { games: number, net: number,
/**
 * The mean for the same cards and bets.
 */
worth: number,
/**
 * Luck keeps nine evenings in ten between these two.
 */
low: number, high: number, };

/**
 * The question and the answer of each ask.
 */
export type Protocol = { limits: [null, Limits], draft: [Grids, CardSoFar], read_cards: [null, Array<ReadCard>], read_picture: [PictureAsked, Array<SeenCard>], crossings: [[[number, number], [number, number], [number, number], [number, number]], Array<Array<[number, number]>>], model: [null, Model], numberings: [string, Numberings | null], placing: [[Array<number>, number], Placing], rounding: [KindBet, number], takings: [Array<Entry>, Totals], evening: [EveningAsked, Evening], ticks: [[number, number], Array<number>], lasting: [LastingAsked, Lasting | null], read_link: [string, Linked], write_link: [Shared, string], play: [Moment, Played], details: [Moment, string], odds: [OddsAsked, ShownOdds], why: [string, Reasons], takes_positions: [string, boolean], form: [Entry, Form], tidy: [EntryForm, Entry], calendar: [DatesAsked, Calendar], write_log: [Array<Entry>, string], read_log: [null, Imported], repeats: [Arrival, Array<Verdict>], check: [Array<Entry>, Checked], wheel: [Array<Entry>, Conclusion], settings: [Array<Typed>, Settings], values: [string, Values], read_bet: [string, number | null], read_medals: [string, number | null], };

export type ReadCard = {
/**
 * Of its sheet.
 */
name: string | null, grids: Grids, notes: Array<string>, };

export type Reason = { svg: string, sentence: string, };

export type Reasons = { whole: string, merges: Array<Reason>,
/**
 * What the other merges add, or that there are none.
 */
rest: string, full_clear: string | null, };

/**
 * How some games went, for `account` and the page alike.
 */
export type Reckoning = { totals: Totals,
/**
 * As if each game were on a random card of an ordinary machine.
 */
ordinary: Luck | null,
/**
 * Of every game, beside that machine.
 */
course: Array<Point>,
/**
 * The games whose own cards are valued.
 */
valued: Luck | null, valued_course: Array<Point>, };

export type Reply<Answer> = { "ok": Answer } | { "error": Failure };

export type SeenCard = { corners: [[number, number], [number, number], [number, number], [number, number]],
/**
 * A doubtful colour is 0.
 */
grids: Grids,
/**
 * If not, it is only what comes nearest to one.
 */
is_card: boolean, };

export type Settings = {
/**
 * A rules file.
 */
rules: string,
/**
 * The rules file of the model, whose wheel is even.
 */
model_rules: string, pockets: number, values: Values, defaults: Values, fields: Array<Field>,
/**
 * Why a real card cannot be played or dealt under these rules.
 */
fault: string | null, };

export type Shared = { moment: Moment,
/**
 * The card with the numbers entered so far, if the moment is still on its layout.
 */
unfinished: string | null, };

export type ShownOdds = { payout_rate: number, full_clear: number,
/**
 * The payout rate in words.
 */
rate: string, headline: Headline,
/**
 * The mean win, if there is a bet.
 */
medals: string | null,
/**
 * The share of the worth that rounding takes from that bet.
 */
rounding: number | null,
/**
 * Each chest's chance of being won.
 */
chests: Array<string>, next: Array<NextBall>, basis: string,
/**
 * A warning, if the figures are simulated.
 */
estimate: string | null, caveats: string, };

/**
 * Where the medals won lie, against the band of luck.
 */
export type Side = "below" | "within" | "above";

/**
 * A card with no numbers takes cells' positions for balls. These are the ones to play next.
 */
export type StandIns = {
/**
 * For each crystal, label 1 first, a ball that hits it, unless it has gone or has no more.
 */
hits: Array<number | null>,
/**
 * A ball that hits nothing, once some crystal has gone.
 */
miss: number | null, };

/**
 * The sums of some games that each have a bet and a win.
 */
export type Totals = { games: number, bet: number, win: number, net: number, };

/**
 * What the player typed or chose for a setting, or for one entry of it.
 */
export type Typed = { key: string,
/**
 * A chest or a pocket from 1, or a size.
 */
entry: number | null, text: string, };

/**
 * One payout rate in ten is below `low`, and one in ten above `high`.
 */
export type Usual = { low: number, middle: number, high: number, };

export type Valued = { known: Known, payout_rate: number, };

/**
 * The settings that a player can see on the machine, with nothing left implied.
 */
export type Values = { pockets: number, pocket_weights: Array<number> | null, lottas: Array<number>, falling: string, chest_line: number, chest_odds: Array<number>, full_clear: number,
/**
 * Each size of the table, with its odds.
 */
odds_up: Array<[number, number]>, odds_up_step: number, odds_up_mode: string, odds_up_target: string, odds_cap: number | null, };

export type Verdict = { "is": "new" } | { "is": "known" } | { "is": "alike" } | { "is": "different",
/**
 * That of the known game, among the log's and then the arriving ones.
 */
place: number,
/**
 * If not, they share only their time.
 */
is_sure: boolean, differences: Array<Difference>,
/**
 * What the log's game becomes if the arriving one is preferred.
 */
amended: Entry, };
