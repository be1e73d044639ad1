// Starts the engine, and shows one screen at a time.
import { cardView } from "./card-view.js";
import { button, fill, h } from "./dom.js";
import { askNow, startEngine } from "./engine.js";
import { hand, loadHand } from "./hand.js";
import { followLink, keepVisitInAddress, showVisiting } from "./link.js";
import { exportLog, logView } from "./log-view.js";
import { closer, notice, noticeArea, toastArea } from "./notices.js";
import { keepOffline } from "./offline.js";
import { playView } from "./play-view.js";
import { settingsView } from "./settings-view.js";
import { PREFIX, type Trouble, onTrouble } from "./storage.js";
import { DEFAULT_RULES, prefer, preferences } from "./store.js";
import type { App, Screen, View } from "./view.js";
import { lang, messageOf, speak, t } from "./words.js";

const VIEWS: Record<Screen, (app: App) => View> = {
  card: cardView,
  play: playView,
  log: logView,
  settings: settingsView,
};

const stage = h("main");
const tabs = h("nav");
let screen: Screen = "card";
let view: View | null = null;

const app: App = {
  show(next) {
    view?.leave();
    [screen, view] = [next, VIEWS[next](app)];
    fill(stage, view.element);
    showTabs();
    view.refresh();
  },
  rebuild() {
    const { scrollTop } = stage;
    speak(preferences().lang);
    document.title = t("Magical Mine odds", "マジカルマイン期待値");
    showVisiting(app);
    app.show(screen);
    stage.scrollTop = scrollTop;
  },
};

function showTabs(): void {
  const names: Record<Screen, string> = {
    card: t("Card", "カード"),
    play: t("Game", "ゲーム"),
    log: t("Log", "記録"),
    settings: t("Settings", "設定"),
  };
  const tab = (own: Screen) => {
    const key = button(`tab-${own}`, names[own], () => {
      app.show(own);
      stage.scrollTop = 0;
    });
    key.ariaCurrent = own === screen ? "page" : null;
    return key;
  };
  const other = button("language", t("日本語", "EN"), () => {
    prefer({ lang: lang() === "ja" ? "en" : "ja" });
    app.rebuild();
  });
  fill(tabs, ...(Object.keys(VIEWS) as Screen[]).map(tab), other);
}

const told = new Set<Trouble>();

function tellOf(trouble: Trouble): void {
  // A refusal is told each time the log is shown, and otherwise once: it would crowd out a game.
  if (told.has(trouble) && (trouble === "unreadable" || screen !== "log")) return;
  told.add(trouble);
  if (trouble === "unreadable") {
    const message = t(
      "Some saved data is damaged or from a newer version. It is left as it is.",
      "保存データの一部が、壊れているか新しいバージョンのものです。消さずに残してあります。",
    );
    return notice(trouble, message);
  }
  const message = t(
    "Storage is full or refused, so nothing new is kept. Export the log before closing.",
    "保存できません（容量不足か、保存が禁止されています）。閉じる前に記録を書き出してください。",
  );
  notice(trouble, message, button("rescue", t("Export", "書き出す"), exportLog), closer(trouble));
}

/** Rules that this version cannot read would stop every screen. They are replaced only if the player says so. */
function offerReset(error: unknown): void {
  const reset = button("reset", t("Reset the rules", "ルールを既定に戻す"), () => {
    prefer({ rules: DEFAULT_RULES });
    location.reload();
  });
  notice(
    "bad-rules",
    t("The saved rules cannot be read: ", "保存されたルールが読めません: ") + messageOf(error),
    reset,
  );
}

async function start(): Promise<void> {
  speak(preferences().lang);
  await startEngine();
  fill(document.body, noticeArea, stage, toastArea, tabs);
  onTrouble(tellOf);
  keepOffline();
  try {
    askNow("settings", { changes: [] });
  } catch (error) {
    return offerReset(error);
  }
  loadHand(() => {
    keepVisitInAddress();
    view?.refresh();
  });
  screen = hand().balls.length > 0 ? "play" : "card";
  followLink(app);
  app.rebuild();

  window.addEventListener("hashchange", () => {
    followLink(app);
    app.rebuild();
  });
  window.addEventListener("storage", ({ key }) => {
    if (key === `${PREFIX}preferences`) app.rebuild();
    else if (screen === "log" && key !== `${PREFIX}hand`) view?.refresh();
  });
}

start().catch((error: unknown) => {
  const message = t("This browser cannot run the page: ", "このブラウザーでは動きません: ") + messageOf(error);
  fill(document.body, h("p", { className: "caveat", role: "alert" }, message));
});
