// Putting other rules in force, which must not spoil the card or the game in hand.
import { answerOf, ask, askUnder } from "../engine/engine.js";
import { settings } from "../engine/limits.js";
import { t } from "../words.js";
import { hand, moment } from "./desk.js";
import { prefer, rules } from "./preferences.js";
import { toast } from "./toast.js";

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
  const undo = () => toast(tryRules(old) ?? t("The settings are as they were.", "設定を元に戻しました。"));
  const refusal = tryRules(next);
  if (refusal) toast(refusal);
  else toast(done, { id: "restore", label: t("Undo", "元に戻す"), run: undo });
}
