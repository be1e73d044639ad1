// What the page calls the settings and their values.
import { settings } from "../engine/limits.js";
import type { Key } from "../state/settings.js";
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
