// What the page is, for someone who has never used it. It stands where the verdict will, so it costs no tap.
import type { VNode } from "preact";
import { askSurely } from "../../engine/engine.js";
import { settings } from "../../engine/limits.js";
import { openedHand } from "../../state/hand.js";
import { takeUp } from "../../store/desk.js";
import { t } from "../../words.js";

function openSample(): void {
  const [sample] = askSurely("read_cards", null);
  takeUp(openedHand(sample.grids, settings.value.pockets));
}

export function Welcome(): VNode {
  return (
    <div id="welcome">
      <p>
        <b>{t("Is this Magical Mine card good or poor?", "マジカルマインのそのカード、良い？悪い？")}</b>
        {t("See how many medals come back on average.", "メダルが平均で何枚戻るかを見積もります。")}
      </p>
      <button id="try-sample" onClick={openSample}>
        {t("Try a made-up sample card", "サンプル（架空のカード）で試す")}
      </button>
    </div>
  );
}
