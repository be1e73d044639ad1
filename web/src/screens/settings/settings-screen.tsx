// The screen of the settings.
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { ask } from "../../engine/engine.js";
import { settings } from "../../engine/limits.js";
import type { Language } from "../../engine/protocol.js";
import { Fault } from "../../parts/fault.js";
import { USUAL_PREFERENCES } from "../../store/formats.js";
import { prefer, preferences } from "../../store/preferences.js";
import { replaceRules } from "../../store/rules.js";
import { finishAll, leaveSettings } from "../../store/typing.js";
import { lang, t } from "../../words.js";
import { Chests } from "./chests.js";
import { Falling } from "./falling.js";
import { Field, Refusals } from "./fields.js";
import { OddsUps } from "./odds-ups.js";
import { OddsSetting } from "./setting.js";
import { Wheel } from "./wheel.js";

function reset(): void {
  replaceRules(USUAL_PREFERENCES.rules, t("The rules are reset.", "ルールを既定に戻しました。"));
}

function setBet(text: string): string | null {
  const reply = ask("read_bet", text);
  if ("error" in reply) return reply.error.message;
  prefer({ bet: reply.ok });
  return null;
}

export function SettingsScreen(): VNode {
  useLayoutEffect(() => {
    document.addEventListener("visibilitychange", finishAll);
    return () => {
      document.removeEventListener("visibilitychange", finishAll);
      leaveSettings();
    };
  }, []);

  return (
    <div id="settings" class="screen">
      <h1>{t("Settings", "設定")}</h1>
      <div class="actions">
        <LanguageButton code="ja" name="日本語" />
        <LanguageButton code="en" name="English" />
      </div>
      <UsualBet />
      <p class="aside">
        {t(
          "No rule book is published, so some rules are our guess. Set them to what your machine shows. A blank means the default.",
          "ルールは公表されておらず、仮定を含みます。実機を見て、ちがう所を直してください。空欄にすると既定の値に戻ります。",
        )}
      </p>
      {settings.value.fault && (
        <Fault>
          {t(
            "A real card cannot be played under these rules. Mend those marked as changed, or reset them.",
            "今のルールでは実機のカードを計算できません。「変更済み」の項目を直すか、既定に戻してください。",
          )}
        </Fault>
      )}
      <section>
        <Chests />
        <OddsSetting rule="full_clear" />
      </section>
      <section>
        <Falling />
      </section>
      <section>
        <OddsUps />
      </section>
      <section>
        <Wheel />
      </section>
      <div class="actions">
        <button id="reset" onClick={reset}>
          {t("Reset the rules", "ルールを既定に戻す")}
        </button>
      </div>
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
  const name = t("Your usual bet", "いつもの BET");
  return (
    <section class="setting short">
      <h3>{name}</h3>
      <span class="with-unit">
        <Field id="bet" label={name} value={preferences.value.bet ?? ""} usual="" keys="numeric" submit={setBet} />
        {t("", "枚")}
      </span>
      <Refusals id="bet" />
    </section>
  );
}
