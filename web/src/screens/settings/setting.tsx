// One setting: its name, how well it is known, and the means to change it.
import type { ComponentChildren, VNode } from "preact";
import { settings } from "../../engine/limits.js";
import { type Chosen, choicesOf, settingName } from "../../parts/setting-words.js";
import { type Key, differs } from "../../state/settings.js";
import { t } from "../../words.js";
import { choose } from "./change.js";
import { Refusals, RuleField } from "./fields.js";

function Standing({ rule }: { rule: Key }): VNode | null {
  const { fields, values, defaults } = settings.value;
  const evidence = fields.find(({ key }) => key === rule)?.evidence;
  if (differs(rule, values, defaults)) return <small class="standing changed">{t("changed", "変更済み")}</small>;
  if (evidence === "assumed") return <small class="standing assumed">{t("assumed", "仮定")}</small>;
  if (evidence === "reported") return <small class="standing">{t("unconfirmed", "未確認")}</small>;
  return null;
}

interface Props {
  rule: Key;
  hint?: string;
  /** Whether it has one short field, which stands beside its name. */
  isShort?: boolean;
  children?: ComponentChildren;
}

export function Setting({ rule, hint, isShort, children }: Props): VNode {
  return (
    <div class={isShort ? "setting short" : "setting"} role="group" aria-label={settingName(rule)}>
      <h3>
        {settingName(rule)} <Standing rule={rule} />
      </h3>
      {hint && <p class="aside">{hint}</p>}
      {children}
      <Refusals id={`set-${rule}`} />
    </div>
  );
}

export function OddsSetting({ rule }: { rule: "full_clear" | "odds_up_step" | "odds_cap" }): VNode {
  const { values, defaults } = settings.value;
  const usual = defaults[rule] ?? t("none", "なし");
  return (
    <Setting rule={rule} isShort>
      <span class="with-unit">
        <RuleField rule={rule} label={settingName(rule)} value={values[rule] ?? ""} usual={usual} />
        {t("×", "倍")}
      </span>
    </Setting>
  );
}

interface ChoiceProps {
  rule: Chosen;
  hint?: string;
  picture?: (value: string) => VNode;
}

export function ChoiceSetting({ rule, hint, picture }: ChoiceProps): VNode {
  const chosen = settings.value.values[rule];
  return (
    <Setting rule={rule} hint={hint}>
      <div class="choices">
        {Object.entries(choicesOf(rule)).map(([value, words]) => (
          <button
            key={value}
            id={`set-${rule}-${value}`}
            aria-pressed={value === chosen}
            onClick={() => choose(rule, value)}
          >
            {picture?.(value)}
            {words}
          </button>
        ))}
      </div>
    </Setting>
  );
}
