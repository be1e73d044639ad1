// The screen of the settings.
import { button, fill, h, setPressed } from "./dom.js";
import { askNow } from "./engine.js";
import { fault } from "./job.js";
import { toast } from "./notices.js";
import type { Field } from "./protocol.js";
import { DEFAULT_RULES, type Preferences, prefer, preferences } from "./store.js";
import type { App, View } from "./view.js";
import { type Lang, lang, t } from "./words.js";

const MAX_BET = 1_000_000;

export function settingsView(app: App): View {
  const element = h("div", { id: "settings", className: "screen" });
  const set = (changes: Partial<Preferences>) => {
    prefer(changes);
    app.rebuild();
  };

  function language(code: Lang, name: string): HTMLElement {
    const key = button(`lang-${code}`, name, () => set({ lang: code }));
    setPressed(key, lang() === code);
    return key;
  }

  function bet(): HTMLElement {
    const input = h("input", { id: "bet", inputMode: "numeric", value: String(preferences().bet ?? "") });
    const problem = h("div");
    input.addEventListener("change", () => {
      const typed = input.value.normalize("NFKC").trim();
      const isValid = typed === "" || (/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= MAX_BET);
      fill(
        problem,
        !isValid && fault(t("A bet is a whole number from 1 to 1,000,000.", "BET は1から1,000,000までの整数です。")),
      );
      if (isValid) prefer({ bet: Number(typed) || null });
    });
    return h(
      "section",
      {},
      h(
        "label",
        {},
        t("Your usual bet, to see worth in medals too", "いつもの BET（期待値を枚数でも表示します）"),
        input,
      ),
      problem,
    );
  }

  function setting({ key, name, value, usual, choices, standing, grounds }: Field): HTMLElement {
    const id = `set-${key}`;
    const options = choices?.map((choice) =>
      h("option", { value: choice.value, selected: choice.value === value }, choice.label),
    );
    const input = options
      ? h("select", { id }, ...options)
      : h("input", { id, value, placeholder: usual, autocomplete: "off", spellcheck: false });
    const [problem, evidence] = [h("div"), h("summary", {}, standing)];
    input.addEventListener("change", () => {
      try {
        const { rules, fields } = askNow("settings", { changes: [`${key}=${input.value.trim() || "null"}`] });
        prefer({ rules });
        evidence.textContent = fields.find((field) => field.key === key)?.standing ?? "";
        fill(problem);
      } catch (error) {
        fill(problem, fault(error));
      }
    });
    return h(
      "div",
      { className: "setting" },
      h("label", {}, name, input),
      problem,
      h("details", {}, evidence, h("p", { className: "aside" }, grounds)),
    );
  }

  function reset(): void {
    const old = preferences().rules;
    set({ rules: DEFAULT_RULES });
    toast(
      t("The rules are reset.", "ルールを既定に戻しました。"),
      button("", t("Undo", "元に戻す"), () => set({ rules: old })),
    );
  }

  function refresh(): void {
    fill(
      element,
      h("h1", {}, t("Settings", "設定")),
      h("div", { className: "actions" }, language("ja", "日本語"), language("en", "English")),
      bet(),
      h(
        "section",
        {},
        h("h2", {}, t("Rules", "ルール")),
        h(
          "p",
          { className: "aside" },
          t(
            "No rule book is published. Rules marked ASSUMED are our reading, and they move the figures.",
            "ルールは公表されていません。【仮定】はこのツールの解釈で、数値を左右します。",
          ),
        ),
        ...askNow("settings", { changes: [] }).fields.map(setting),
        h("div", { className: "actions" }, button("reset", t("Reset the rules", "ルールを既定に戻す"), reset)),
      ),
      h(
        "p",
        { className: "aside" },
        t(
          "Unofficial, with no tie to Konami. Nothing leaves this device. The bottle gauge and jackpots are not counted.",
          "コナミとは無関係の非公式ツールです。入力した内容は端末の外へ送りません。ボトルゲージやジャックポットは計算に含みません。",
        ),
      ),
    );
  }

  return { element, refresh, leave: () => {} };
}
