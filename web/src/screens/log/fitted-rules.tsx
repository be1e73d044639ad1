// The prizes that the log points to, with whatever adopting them would change marked.
import type { VNode } from "preact";
import { askSurely } from "../../engine/engine.js";
import { settings } from "../../engine/limits.js";
import { oddsWords, settingName, sizeWords, valueWords } from "../../parts/setting-words.js";
import { differs } from "../../state/settings.js";
import { t } from "../../words.js";

const SINGLE = [
  "full_clear",
  "odds_up_step",
  "odds_cap",
  "chest_line",
  "falling",
  "odds_up_mode",
  "odds_up_target",
] as const;

function Value({ now, fitted }: { now: string; fitted: string }): VNode {
  if (now === fitted) return <span>{now}</span>;
  return (
    <>
      <del>{now}</del> <ins>{fitted}</ins>
    </>
  );
}

export function FittedRules({ rules }: { rules: string }): VNode {
  const now = settings.value.values;
  const fitted = askSurely("values", rules);
  const oddsUps = new Map(now.odds_up);
  return (
    <div id="fitted">
      <h3>{t("Adopting changes what is marked", "採用すると、色つきの項目が変わります")}</h3>
      <dl>
        {SINGLE.filter((key) => key === "full_clear" || differs(key, now, fitted)).map((key) => (
          <div key={key} class="single">
            <dt>{settingName(key)}</dt>
            <dd>
              <Value now={valueWords(key, now)} fitted={valueWords(key, fitted)} />
            </dd>
          </div>
        ))}
        <dt>{settingName("chest_odds")}</dt>
        <dd class="strip">
          {fitted.chest_odds.map((odds, chest) => (
            <div key={chest}>
              <Value now={oddsWords(now.chest_odds[chest])} fitted={oddsWords(odds)} />
            </div>
          ))}
        </dd>
        <dt>{settingName("odds_up")}</dt>
        <dd class="strip wrapped">
          {fitted.odds_up.map(([size, odds]) => (
            <div key={size}>
              <small>{sizeWords(size)}</small>
              <Value now={oddsWords(oddsUps.get(size))} fitted={oddsWords(odds)} />
            </div>
          ))}
        </dd>
      </dl>
    </div>
  );
}
