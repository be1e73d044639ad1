// Changing one rule, and saying why a value is refused.
import { ask } from "../../engine/engine.js";
import type { Failure } from "../../engine/protocol.js";
import type { Key } from "../../state/settings.js";
import { tryRules } from "../../store/rules.js";
import { toast } from "../../store/toast.js";
import { t } from "../../words.js";

/** Gives the reason if it is refused. */
export function change(key: Key, entry: number | null, text: string): string | null {
  const reply = ask("settings", [{ key, entry, text }]);
  return "error" in reply ? refusalOf(key, reply.error) : tryRules(reply.ok.rules);
}

/** For a value that is tapped, which has no field to show a refusal under. */
export function choose(key: Key, value: string): void {
  const refusal = change(key, null, value);
  if (refusal) toast(refusal);
}

/** The engine's messages name the keys of a rules file, but for those about how odds are written. */
function refusalOf(key: Key, { kind, message }: Failure): string {
  const isMiswritten = kind === "syntax" || kind === "out_of_range";
  const unplayable = t("A real card cannot be played with that.", "その値では実機のカードを計算できません。");
  switch (key) {
    case "chest_odds":
    case "odds_cap":
      if (kind !== "mismatch") return isMiswritten ? message : unplayable;
      return t("The cap cannot be below a chest's base odds.", "オッズの上限は、宝箱の初期オッズより低くできません。");
    case "full_clear":
    case "odds_up":
    case "odds_up_step":
      return isMiswritten ? message : unplayable;
    case "pockets":
      return t(
        "Type a whole number that has room for a real card's numbers and fits on its cells. If there are weights, make the wheel even first.",
        "実機のカードの番号がすべて入り、マスの数を超えない整数にしてください。偏りがあるときは、先に均等に戻してください。",
      );
    case "lottas":
      return t(
        "Type the balls of each lotta, as in 3 2 1 1 1. Too many balls cannot be worked out.",
        "3 2 1 1 1 のように、ロッタごとのボール数を入力してください。多すぎると計算できません。",
      );
    case "pocket_weights":
      return t(
        "Type a weight above 0 and not far from 1, as in 1.2.",
        "1.2 のように、1に近い正の数を入力してください。",
      );
    default:
      return unplayable;
  }
}
