// The question that has games' cards valued.
import type { Entry, EveningAsked } from "../../engine/protocol.js";
import { isModelling, model } from "../../store/model.js";

/** Null while the model is being worked out, if a game known only by its counts needs it. */
export function valuing(games: Entry[]): EveningAsked | null {
  const needsModel = games.some(({ card, crystals }) => card === null && crystals !== null);
  return needsModel && isModelling.value ? null : { games, kinds: model.value?.kinds ?? [] };
}
