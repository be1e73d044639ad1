// Putting other rules in force, which must not spoil the card or the game in hand.
import { answerOf, ask, askUnder } from "../engine/engine.js";
import { settings } from "../engine/limits.js";
import { t } from "../words.js";
import { hand, moment } from "./desk.js";
import { prefer, rules } from "./preferences.js";
import { toast, toastUndo } from "./toast.js";
import { dropTypings } from "./typing.js";

function spoilsHand(next: string): boolean {
  const now = moment.value;
  if (!now || "error" in ask("play", now)) return false;
  // On another wheel the card would lack numbers, and its balls would be taken for positions.
  const isOtherWheel = answerOf(ask("values", next))?.pockets !== settings.value.pockets;
  return (isOtherWheel && hand.value.balls.length > 0) || "error" in askUnder(next, "play", now);
}

/** Gives the reason if they are refused. */
export function tryRules(next: string): string | null {
  if (spoilsHand(next)) {
    return t(
      "The card or the game in hand does not fit that. Start a new card first.",
      "入力中のカードやゲームと合わなくなります。先に新しいカードにしてください。",
    );
  }
  prefer({ rules: next });
  return null;
}

/** For a change of many settings at once, which can be undone. */
export function replaceRules(next: string, done: string): void {
  const old = rules.value;
  const put = (rules: string) => {
    const refusal = tryRules(rules);
    if (refusal) toast(refusal);
    else dropTypings();
    return !refusal;
  };
  const undo = () => put(old) && toast(t("The settings are as they were.", "設定を元に戻しました。"));
  // A second tap changes nothing, and must leave the first one's undo on offer.
  if (put(next) && next !== old) toastUndo("restore", done, undo);
}
