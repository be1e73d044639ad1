// The settings of the wheel, which few players need.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { settings } from "../../engine/limits.js";
import { settingName } from "../../parts/setting-words.js";
import { upTo } from "../../state/lists.js";
import { differs } from "../../state/settings.js";
import { typings } from "../../store/typing.js";
import { t } from "../../words.js";
import { choose } from "./change.js";
import { RuleField } from "./fields.js";
import { Setting } from "./setting.js";

const RULES = ["pockets", "lottas", "pocket_weights"] as const;

/** Nothing that the player changed or typed starts out of sight. */
function isTouched(): boolean {
  const { values, defaults } = settings.value;
  const typedIn = [...typings.value.keys()];
  return RULES.some((rule) => differs(rule, values, defaults) || typedIn.some((id) => id.startsWith(`set-${rule}`)));
}

export function Wheel(): VNode {
  const { values, defaults } = settings.value;
  const [isOpen, setOpen] = useState(isTouched);
  const weightsHint = t(
    "1 is usual. A pocket of 2 is twice as likely.",
    "ふつうは1で、2なら2倍入りやすいポケットです。",
  );
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary id="rare-settings">{t("The wheel and its balls", "ホイールとボール")}</summary>
      <Setting rule="pockets" isShort>
        <RuleField
          rule="pockets"
          label={settingName("pockets")}
          value={values.pockets}
          usual={defaults.pockets}
          keys="numeric"
        />
      </Setting>
      <Setting rule="lottas" isShort>
        <RuleField
          rule="lottas"
          label={settingName("lottas")}
          value={values.lottas.join(" ")}
          usual={defaults.lottas.join(" ")}
          keys="text"
        />
      </Setting>
      <Setting rule="pocket_weights" hint={weightsHint}>
        <div class="weights">
          {upTo(values.pockets).map((pocket) => (
            <label key={pocket}>
              {pocket}
              <RuleField
                rule="pocket_weights"
                entry={pocket}
                label={t(`Pocket ${pocket}`, `${pocket}番のポケット`)}
                value={values.pocket_weights ? Number(values.pocket_weights[pocket - 1].toPrecision(3)) : ""}
                usual={1}
              />
            </label>
          ))}
        </div>
        {values.pocket_weights && (
          <div class="actions">
            <button id="even-wheel" onClick={() => choose("pocket_weights", "")}>
              {t("Make the wheel even", "均等に戻す")}
            </button>
          </div>
        )}
      </Setting>
    </details>
  );
}
