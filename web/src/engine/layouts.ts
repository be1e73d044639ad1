// What a game's balls can show.
import { askSurely } from "./engine.js";
import { limits } from "./limits.js";
import type { Entry } from "./protocol.js";

export function hasAllBalls({ balls }: Entry): boolean {
  return balls !== null && balls.flat().length >= limits.value.balls;
}

export function hasWheelNumbers({ card, balls }: Entry): boolean {
  return balls !== null && (card === null || !askSurely("takes_positions", card));
}
