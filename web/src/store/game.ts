// The game in hand, as the engine plays it, and the player's moves in it.
import { computed } from "@preact/signals";
import { answerOf, ask } from "../engine/engine.js";
import * as game from "../state/game.js";
import { act, adjust, inHand, lastStep, moment, undo } from "./desk.js";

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

/** After a reload there is no step to undo, and the last ball is simply taken off. */
export function takeBack(): void {
  if (lastStep.value === "ball" || lastStep.value === "pick") undo();
  else adjust(inHand((hand) => game.takeBack(hand, countOddsUps)));
}

export function restart(): void {
  act("restart", inHand(game.restart));
}
