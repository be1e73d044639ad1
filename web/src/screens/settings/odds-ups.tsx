// What an odds-up adds, and to which chests.
import type { VNode } from "preact";
import { settings } from "../../engine/limits.js";
import { sizeWords } from "../../parts/setting-words.js";
import { oddsUpRows } from "../../state/settings.js";
import { t } from "../../words.js";
import { RuleField } from "./fields.js";
import { ChoiceSetting, OddsSetting, Setting } from "./setting.js";

export function OddsUps(): VNode {
  const { values, defaults } = settings.value;
  const usual = new Map(defaults.odds_up);
  const hint =
    values.odds_up_mode === "flat"
      ? t(
          "The figure is added to the odds shown. With +4, a chest that showed 0.2 shows 4.2.",
          "表示中のオッズにそのまま足されます。＋4なら、0.2倍の宝箱が4.2倍になります。",
        )
      : t(
          "The chest gains its base odds so many times. With +4, a chest that showed 0.2 shows 1.0.",
          "初期オッズの何倍ぶん増えるかです。＋4なら、0.2倍の宝箱が1.0倍になります。",
        );
  return (
    <>
      <ChoiceSetting rule="odds_up_mode" />
      <Setting rule="odds_up" hint={hint}>
        <div class="odds-up-rows">
          {oddsUpRows(values.odds_up, defaults.odds_up).map(([size, odds]) => (
            <label key={size}>
              <span>{sizeWords(size)}</span>+
              <RuleField
                rule="odds_up"
                entry={size}
                label={sizeWords(size)}
                value={odds}
                usual={usual.get(size) ?? ""}
              />
            </label>
          ))}
        </div>
      </Setting>
      <OddsSetting rule="odds_up_step" />
      <ChoiceSetting rule="odds_up_target" />
      <OddsSetting rule="odds_cap" />
    </>
  );
}
