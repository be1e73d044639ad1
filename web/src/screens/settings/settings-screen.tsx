// The screen of the settings.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../../engine/engine.js";
import { settings } from "../../engine/limits.js";
import type { Language } from "../../engine/protocol.js";
import { Fault } from "../../parts/fault.js";
import { USUAL_PREFERENCES } from "../../store/formats.js";
import { prefer, preferences, rules } from "../../store/preferences.js";
import { toast } from "../../store/toast.js";
import { lang, t } from "../../words.js";
import { Setting } from "./setting.js";

function reset(): void {
  const old = rules.value;
  prefer({ rules: USUAL_PREFERENCES.rules });
  toast(t("The rules are reset.", "ルールを既定に戻しました。"), {
    label: t("Undo", "元に戻す"),
    run: () => prefer({ rules: old }),
  });
}

export function SettingsScreen(): VNode {
  return (
    <div id="settings" class="screen">
      <h1>{t("Settings", "設定")}</h1>
      <div class="actions">
        <LanguageButton code="ja" name="日本語" />
        <LanguageButton code="en" name="English" />
      </div>
      <UsualBet />
      <section>
        <h2>{t("Rules", "ルール")}</h2>
        <p class="aside">
          {t(
            "No rule book is published. Rules marked ASSUMED are our reading, and they move the figures.",
            "ルールは公表されていません。【仮定】はこのツールの解釈で、数値を左右します。",
          )}
        </p>
        {settings.value.fields.map((field) => (
          <Setting key={field.key} field={field} />
        ))}
        <div class="actions">
          <button id="reset" onClick={reset}>
            {t("Reset the rules", "ルールを既定に戻す")}
          </button>
        </div>
      </section>
      <p class="aside">
        {t(
          "Unofficial, with no tie to Konami. Nothing leaves this device. The bottle gauge and jackpots are not counted.",
          "コナミとは無関係の非公式ツールです。入力した内容は端末の外へ送りません。ボトルゲージやジャックポットは計算に含みません。",
        )}
      </p>
    </div>
  );
}

function LanguageButton({ code, name }: { code: Language; name: string }): VNode {
  return (
    <button id={`lang-${code}`} aria-pressed={lang.value === code} onClick={() => prefer({ lang: code })}>
      {name}
    </button>
  );
}

function UsualBet(): VNode {
  const [refused, setRefused] = useState<{ typed: string; why: string } | null>(null);
  const change = (typed: string) => {
    const reply = ask("read_bet", typed);
    setRefused("error" in reply ? { typed, why: reply.error.message } : null);
    if ("ok" in reply) prefer({ bet: reply.ok });
  };
  return (
    <section>
      <label>
        {t("Your usual bet, to see worth in medals too", "いつもの BET（期待値を枚数でも表示します）")}
        <input
          id="bet"
          inputMode="numeric"
          value={refused?.typed ?? preferences.value.bet ?? ""}
          onChange={(event) => change(event.currentTarget.value)}
        />
      </label>
      {refused && <Fault>{refused.why}</Fault>}
    </section>
  );
}
