// Following a game, ball by ball.
import type { Earned, Moment, ShownOdds, Played } from "../engine/protocol.js";
import { type Hand, afterMove } from "./hand.js";
import { sum, upTo } from "./lists.js";

/** Stands for the chest of an odds-up that the player did not see. */
export const UNSEEN = 0;

/** How many odds-ups these balls earn on the card in hand. The engine knows. */
export type CountOddsUps = (balls: number[]) => number;

function moved(hand: Hand, move: Partial<Pick<Hand, "balls" | "raised">>): Hand {
  return { ...hand, ...move, typed: afterMove(hand.typed) };
}

export function land(hand: Hand, ball: number, countOddsUps: CountOddsUps): Hand {
  if (hand.balls.includes(ball)) return hand;
  const balls = [...hand.balls, ball];
  const earlier = countOddsUps(hand.balls);
  if (countOddsUps(balls) === earlier) return moved(hand, { balls });
  // A chest tapped from now on is for the new odds-ups, not for one that was let pass.
  const raised = upTo(earlier).map((ordinal) => hand.raised[ordinal - 1] ?? UNSEEN);
  return moved(hand, { balls, raised });
}

/** Names the chest of the first odds-up that has none yet. */
export function pick(hand: Hand, chest: number, countOddsUps: CountOddsUps): Hand {
  if (hand.raised.length >= countOddsUps(hand.balls)) return hand;
  return moved(hand, { raised: [...hand.raised, chest] });
}

/** Takes off the last chest that was tapped for the last ball or, if there is none, that ball. */
export function takeBack(hand: Hand, countOddsUps: CountOddsUps): Hand {
  const balls = hand.balls.slice(0, -1);
  return moved(hand, hand.raised.length > countOddsUps(balls) ? { raised: hand.raised.slice(0, -1) } : { balls });
}

/** The game is the same one, so it keeps its result. */
export function withoutBalls(hand: Hand): Hand {
  return moved(hand, { balls: [], raised: [] });
}

/** Another game on the same card. */
export function restart(hand: Hand): Hand {
  return hand.balls.length > 0 ? { ...withoutBalls(hand), typed: {} } : hand;
}

/** The odds-up whose chest the player is asked for, and its place among those of its lotta, from 1. */
export interface Asked {
  earned: Earned;
  place: number;
  among: number;
}

/** What is said of an odds-up lapses when the next ball lands. */
export function isFresh({ lotta }: Earned, { lottas, drawn }: Played): boolean {
  return drawn.flat().length === sum(lottas.slice(0, lotta));
}

export function askedAbout({ raised }: Moment, played: Played): Asked | null {
  const { odds_ups } = played;
  const earned = odds_ups.at(raised.length);
  if (!earned || !isFresh(earned, played)) return null;
  const together = odds_ups.filter(({ lotta }) => lotta === earned.lotta);
  return { earned, place: together.indexOf(earned) + 1, among: together.length };
}

/** How many balls the wheel has yet to draw, even if a full clear has ended the game. */
export function ballsLeft({ lottas, drawn }: Played): number {
  return sum(lottas) - drawn.flat().length;
}

/** What exact odds one ball ago say of the headline now, so that a tap need not wait for the engine. */
export function foretell(earlier: Moment, odds: ShownOdds, now: Moment): ShownOdds | null {
  const isSameCard = earlier.card === now.card;
  const isOneBallOn = now.balls.length > 0 && String(now.balls.slice(0, -1)) === String(earlier.balls);
  const next = odds.next.find(({ number }) => number === now.balls.at(-1));
  if (!isSameCard || !isOneBallOn || !next || odds.estimate) return null;
  return { ...odds, headline: next.headline, medals: null };
}
