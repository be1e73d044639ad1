// The game in hand, as the engine plays it, and the player's moves in it.
import { computed } from "@preact/signals";
import { answerOf, ask, askSurely } from "../engine/engine.js";
import type { Entry, Moment } from "../engine/protocol.js";
import * as game from "../state/game.js";
import { NOTHING_SEEN } from "../state/log.js";
import { dateToLog, raisedSeen } from "../state/result.js";
import { act, adjust, hand, inHand, lastStep, moment, undo } from "./desk.js";
import { preferences } from "./preferences.js";

export const played = computed(() => moment.value && ask("play", moment.value));

function countOddsUps(balls: number[]): number {
  const now = moment.value;
  if (!now) return 0;
  const reply = balls === now.balls ? played.value : ask("play", { card: now.card, balls, raised: [] });
  return answerOf(reply)?.picks.length ?? 0;
}

export function land(ball: number): void {
  act(
    "ball",
    inHand((hand) => game.land(hand, ball, countOddsUps)),
  );
}

export function pick(chest: number): void {
  act(
    "pick",
    inHand((hand) => game.pick(hand, chest, countOddsUps)),
  );
}

export const canTakeBack = computed(() => hand.value.balls.length > 0 || lastStep.value === "restart");

/** After a reload there is no step to undo, so the last chest or ball is simply taken off. */
export function takeBack(): void {
  if (lastStep.value === "ball" || lastStep.value === "pick" || lastStep.value === "restart") undo();
  else adjust(inHand((hand) => game.takeBack(hand, countOddsUps)));
}

export function restart(): void {
  act("restart", inHand(game.restart));
}

/** After a full clear every ball is a miss, so a card with no numbers is given the rest. The wheel's are never made up. */
function drawToLog(now: Moment): number[][] {
  const soFar = askSurely("play", now);
  const miss = game.ballsLeft(soFar) > 0 && soFar.is_full_clear && soFar.stand_ins?.miss;
  return miss ? drawToLog({ ...now, balls: [...now.balls, miss] }) : soFar.drawn;
}

/** The game in hand as it was tapped. Each way of saving adds only what is typed in it. */
export function entryInHand(): Entry {
  const now = moment.value;
  const soFar = answerOf(played.value);
  const isBegun = now && soFar && now.balls.length > 0;
  return {
    ...NOTHING_SEEN,
    ...(now ? { card: now.card } : hand.value.counts),
    ...(isBegun && { balls: drawToLog(now), raised: raisedSeen(now.raised, soFar.odds_ups.length) }),
    date: dateToLog(Date.now(), soFar?.is_over ?? false),
    bet: preferences.value.bet,
  };
}
