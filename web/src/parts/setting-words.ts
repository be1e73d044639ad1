// What the page calls the settings and their values.
import { settings } from "../engine/limits.js";
import type { Values } from "../engine/protocol.js";
import { type Key, differs } from "../state/settings.js";
import { t } from "../words.js";

export function settingName(key: Key): string {
  return settings.value.fields.find((field) => field.key === key)?.name ?? "";
}

export type Chosen = "falling" | "odds_up_mode" | "odds_up_target";

/** The words for each value. */
export function choicesOf(key: Chosen): Record<string, string> {
  switch (key) {
    case "falling":
      return {
        crystals: t("Each crystal alone", "クリスタルごと"),
        groups: t("One colour sticks together", "同じ色はくっついたまま"),
      };
    case "odds_up_mode":
      return {
        times_base: t("In step with the base odds", "初期オッズに比例"),
        flat: t("The same for any chest", "どの宝箱も同じ"),
      };
    case "odds_up_target":
      return {
        unwon: t("Only those not yet won", "未獲得の宝箱だけ"),
        any: t("Any chest", "すべての宝箱"),
      };
  }
}

export function lineWords(line: number): string {
  if (line === 0) return t("Empty column", "列が空になったら");
  return t(`${line} ${line === 1 ? "row" : "rows"} left`, `残り${line}段`);
}

export function sizeWords(size: number): string {
  return t(`${size} cells`, `${size}マス`);
}

export function oddsWords(odds: number | null | undefined): string {
  return String(odds ?? t("none", "なし"));
}

/** A list that is too long for a line is only said to be changed. */
export function valueWords(key: Key, values: Values): string {
  switch (key) {
    case "chest_line":
      return lineWords(values[key]);
    case "falling":
    case "odds_up_mode":
    case "odds_up_target":
      return choicesOf(key)[values[key]];
    case "pockets":
    case "lottas":
    case "chest_odds":
      return [values[key]].flat().join(" ");
    case "odds_up":
    case "pocket_weights":
      return t("changed", "変更済み");
    default:
      return oddsWords(values[key]) + (values[key] === null ? "" : t("×", "倍"));
  }
}

/** What a figure rests on: what the engine says of its card, and then each changed setting. */
export function basisWords(basis = t("Rests on assumed rules.", "前提: 一部のルールは仮定")): string {
  const { values, defaults } = settings.value;
  const changed = (Object.keys(values) as Key[]).filter((key) => differs(key, values, defaults));
  const words = (key: Key) => `${settingName(key)}: ${valueWords(key, values)}`;
  return basis + changed.map((key) => t(` ${words(key)}.`, `／${words(key)}`)).join("");
}
