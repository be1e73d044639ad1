// Games on a card that has only its colours.
import { askSurely } from "./engine.js";
import type { Entry } from "./protocol.js";

export function hasWheelNumbers({ card, balls }: Entry): boolean {
  return balls !== null && (card === null || !askSurely("takes_positions", card));
}
