// The frame of the page: notices, one screen at a time, and the tabs.
import type { FunctionComponent, VNode } from "preact";
import { Notices, Toast } from "./parts/notices.js";
import { CardScreen } from "./screens/card/card-screen.js";
import { GameScreen } from "./screens/game/game-screen.js";
import { LogScreen } from "./screens/log/log-screen.js";
import { SettingsScreen } from "./screens/settings/settings-screen.js";
import { prefer } from "./store/preferences.js";
import { type Screen, screen, show } from "./store/screen.js";
import { lang, t } from "./words.js";

const SCREENS: Record<Screen, FunctionComponent> = {
  card: CardScreen,
  play: GameScreen,
  log: LogScreen,
  settings: SettingsScreen,
};

export function App(): VNode {
  const Shown = SCREENS[screen.value];
  return (
    <>
      <Notices />
      <main key={screen.value}>
        <Shown />
      </main>
      <Toast />
      <nav>
        <Tab own="card" name={t("Card", "カード")} />
        <Tab own="play" name={t("Game", "ゲーム")} />
        <Tab own="log" name={t("Log", "記録")} />
        <Tab own="settings" name={t("Settings", "設定")} />
        <button id="language" onClick={() => prefer({ lang: lang.value === "ja" ? "en" : "ja" })}>
          {t("日本語", "EN")}
        </button>
      </nav>
    </>
  );
}

function Tab({ own, name }: { own: Screen; name: string }): VNode {
  return (
    <button id={`tab-${own}`} aria-current={own === screen.value ? "page" : undefined} onClick={() => show(own)}>
      {name}
    </button>
  );
}
