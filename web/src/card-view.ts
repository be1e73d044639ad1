// The screen on which a card is entered and valued.
import { openDetails } from "./details.js";
import { button, fill, h } from "./dom.js";
import { Editor } from "./editor.js";
import { Lane, askNow } from "./engine.js";
import { draft, emptyHand, hand, isBlank, replace } from "./hand.js";
import { Job } from "./job.js";
import { share } from "./link.js";
import { openCardDialog } from "./open-card.js";
import type { Draft } from "./protocol.js";
import type { Hand } from "./store.js";
import type { App, View } from "./view.js";
import { messageOf, t } from "./words.js";
import { Headline } from "./worth.js";

const rankLane = new Lane();

export function cardView(app: App): View {
  const editor = new Editor(askNow("settings", { changes: [] }).pockets, refresh);
  const headline = new Headline("card-worth");
  const chestRates = h("div", { id: "chest-rates", ariaLabel: t("Chest rates", "宝箱獲得率") });
  const rank = new Job("rank", rankLane);
  const start = (next: Hand) => {
    editor.reset();
    replace(next);
  };
  const play = button("to-play", t("Play ▶", "ゲームへ ▶"), () => app.show("play"), "primary");
  const details = button(
    "card-details",
    t("Details", "詳細"),
    () => valued && openDetails({ card: valued, balls: [], raised: [] }),
  );
  const sharing = button("share", t("Share", "共有"), share);
  const open = button("open", t("Open", "読込"), () =>
    openCardDialog((grids) => start({ ...grids, balls: [], raised: [] })),
  );
  const fresh = button("new-card", t("New", "新規"), () => start(emptyHand()));
  /** The card whose odds are shown. */
  let valued: string | null = null;

  function withhold(why: string): void {
    valued = null;
    headline.say(why);
    fill(chestRates);
    rank.clear();
  }

  async function value({ card, layout, missing }: Draft): Promise<void> {
    const isWhole = missing.length === 0;
    const subject = isWhole ? card : layout;
    if (subject === valued) return;
    valued = subject;
    rank.clear();
    fill(chestRates);
    const label = isWhole ? t("Payout rate", "ペイアウト率") : t("Layout's average", "この形の平均ペイアウト率");
    const moment = { card: subject, balls: [], raised: [] };
    const odds = await headline.work({ moment, next: false, bet: null }, ({ rate }) => ({ label, value: rate }));
    if (!odds) return;
    fill(chestRates, ...odds.chests.map((rate) => h("span", {}, rate)));
    if (isWhole) await rank.run("rank", { card }, ({ text }) => [h("p", {}, text)]);
  }

  function refresh(): void {
    let drafted: Draft | null = null;
    try {
      drafted = isBlank() ? null : draft();
      const unpainted = hand()
        .colours.flat()
        .filter((colour) => colour === 0).length;
      if (!drafted)
        withhold(
          t(
            "Paint the card that the machine shows, or open one.",
            "画面のカードと同じ色を塗るか、読み込んでください。",
          ),
        );
      else if (editor.isPainting() && drafted.missing.length > 0)
        withhold(t(`Cells to paint: ${unpainted}`, `あと${unpainted}マス`));
      else void value(drafted);
    } catch (error) {
      withhold(messageOf(error));
    }
    editor.show(drafted);
    chestRates.style.setProperty("--columns", String(hand().colours[0].length));
    play.disabled = !drafted || drafted.card === drafted.layout;
    details.disabled = valued === null;
    sharing.disabled = !drafted;
  }

  const element = h(
    "div",
    { id: "card", className: "screen fitted" },
    headline.element,
    rank.element,
    h("div", { className: "stage" }, h("div", { className: "table" }, editor.grid, chestRates), editor.tools),
    editor.hint,
    editor.keypad,
    h("div", { className: "actions" }, fresh, open, sharing, details, play),
  );
  const leave = () => {
    valued = null;
    editor.reset();
    headline.leave();
    rank.clear();
  };
  return { element, refresh, leave };
}
