// Starts the engine, and then the page.
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app.js";
import { ask, startEngine } from "./engine/engine.js";
import { Fault } from "./parts/fault.js";
import { BadRules } from "./parts/notices.js";
import { isInPlay } from "./state/hand.js";
import { followImports } from "./store/arrival.js";
import { hand } from "./store/desk.js";
import { followCounts, followWheel } from "./store/entering.js";
import { followLinks } from "./store/link.js";
import { followRules } from "./store/model.js";
import { keepOffline } from "./store/offline.js";
import { show } from "./store/screen.js";
import { lang, t } from "./words.js";

async function start(): Promise<void> {
  effect(() => {
    document.documentElement.lang = lang.value;
    document.title = t("Magical Mine odds", "マジカルマイン期待値");
  });
  await startEngine();
  keepOffline();
  const settings = ask("settings", []);
  if ("error" in settings) return render(<BadRules failure={settings.error} />, document.body);
  if (isInPlay(hand.value)) show("play");
  followRules();
  followCounts();
  followWheel();
  followImports();
  followLinks();
  render(<App />, document.body);
}

// Preact would take what the body holds for something that it drew.
document.body.replaceChildren();
start().catch((error: unknown) => {
  const cause = error instanceof Error ? error.message : String(error);
  const message = t("This browser cannot run the page: ", "このブラウザーでは動きません: ") + cause;
  render(<Fault>{message}</Fault>, document.body);
});
