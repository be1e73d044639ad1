// The screen on which a game is followed, ball by ball.
import { Board } from "./board.js";
import { openDetails } from "./details.js";
import { button, fill, h, upTo } from "./dom.js";
import { askNow } from "./engine.js";
import { openEntry, timeNow } from "./entry.js";
import { before, change, emptyHand, hand, hasNumbers, isVisiting, moment, replace, undo } from "./hand.js";
import { endVisit, share } from "./link.js";
import { toast } from "./notices.js";
import type { Moment, Next, Odds, Played } from "./protocol.js";
import { newKey, preferences } from "./store.js";
import type { App, View } from "./view.js";
import { messageOf, t } from "./words.js";
import { Headline } from "./worth.js";

/** The keypad's columns, whose last row also holds undo. */
const COLUMNS = 7;

/** After a reload there is no history, and the last ball is simply taken off. */
function takeBack(): void {
  const [last, now] = [before(), hand()];
  const count = ({ balls, raised }: typeof now) => balls.length + raised.length;
  const isSameCard = last && String([last.colours, last.numbers]) === String([now.colours, now.numbers]);
  if (isSameCard && count(last) < count(now) && last.balls.length >= now.balls.length - 1) return undo();
  const balls = now.balls.slice(0, -1);
  const raised = now.raised.slice(0, askNow("play", { ...moment(), balls, raised: [] }).picks.length);
  change((hand) => Object.assign(hand, { balls, raised }), true);
}

function lottaSlots({ lottas }: Played): HTMLElement[] {
  const balls = [...hand().balls];
  return lottas.map((size) => h("li", {}, ...upTo(size).map(() => h("span", {}, String(balls.shift() ?? "")))));
}

function story({ frames, lottas, picks }: Played): string {
  const { balls, raised } = hand();
  const last = frames[frames.length - 1];
  const odd = raised.find((chest, index) => chest !== 0 && picks[index] === null);
  const begun = balls.length - lottas.slice(0, last.lotta).reduce((sum, size) => sum + size, 0);
  if (odd)
    return t(
      `These rules cannot raise chest ${odd}. Log this game: it tells.`,
      `今のルールでは宝箱${odd}は対象外です。貴重な記録なので保存してください。`,
    );
  if (balls.length === 0)
    return t(
      "Tap each ball as it lands. Gold numbers are the ones to hope for.",
      "入ったボールの番号をタップ。金色が来てほしい番号です。",
    );
  if (begun > 0)
    return t(
      `Hit groups go after ${lottas[last.lotta] - begun} more.`,
      `あと${lottas[last.lotta] - begun}球で、HITしたグループが消えます。`,
    );
  const hit = frames.find(({ lotta, phase }) => lotta === last.lotta && phase === "hit");
  return hit ? `${hit.caption} ${last.won.length > hit.won.length ? last.caption : ""}` : last.caption;
}

export function playView(app: App): View {
  const headline = new Headline("game-worth");
  const board = new Board((chest) => picksAwaited() > 0 && pick(chest));
  const slots = h("ol", { id: "slots", ariaLabel: t("The balls so far", "ここまでの入賞番号") });
  const caption = h("div", { id: "caption", ariaLive: "polite" });
  const keypad = h("div", { id: "balls", className: "keys" });
  const back = button("take-back", t("↶ Undo", "↶ 戻す"), takeBack);
  const restart = () => {
    change((hand) => Object.assign(hand, { balls: [], raised: [] }));
    toast(t("The balls are cleared.", "入賞番号を消しました。"), button("", t("Undo", "元に戻す"), undo));
  };
  const side = h(
    "div",
    { id: "side" },
    slots,
    button("game-details", t("Details", "詳細"), () => openDetails(moment())),
    button("share-game", t("Share", "共有"), share),
    button("restart", t("Restart", "最初から"), restart),
  );
  const element = h("div", { id: "play", className: "screen fitted" });
  const parts = [headline.element, h("div", { className: "stage" }, board.element, side), caption, keypad];
  let keys: HTMLButtonElement[] = [];

  let oddsUps = 0;
  /** The odds on show, and those that they foretell for the ball just tapped. */
  let [shown, foretold]: (Odds | null)[] = [null, null];

  function land(ball: number): void {
    const [earlier, next] = [oddsUps, shown?.next.find(({ number }) => number === ball)];
    foretold = shown && next && !shown.estimate ? { ...shown, ...next.headline, medals: null } : null;
    change((hand) => hand.balls.push(ball));
    // A chest tapped from now on is for the new odds-ups, not for one that was let pass.
    if (oddsUps > earlier && hand().raised.length < earlier)
      change((hand) => (hand.raised = upTo(earlier).map((ordinal) => hand.raised[ordinal - 1] ?? 0)), true);
  }

  function picksAwaited(): number {
    return oddsUps - hand().raised.length;
  }

  function pick(chest: number): void {
    change((hand) => hand.raised.push(chest));
  }

  function showCaption(played: Played): void {
    const waiting = picksAwaited();
    if (waiting <= 0) return fill(caption, h("p", {}, story(played)));
    const chests = upTo(hand().colours[0].length).map((chest) =>
      button(`raised-${chest}`, String(chest), () => pick(chest)),
    );
    const question = t("Odds-up on", "オッズアップ") + (waiting > 1 ? ` ×${waiting}` : "");
    fill(
      caption,
      h(
        "div",
        { id: "picking" },
        h("span", {}, question),
        ...chests,
        button("raised-0", "?", () => pick(0)),
      ),
    );
  }

  function record({ card, raised }: Moment, played: Played): void {
    // Only what the player tapped is filled in: our own prediction would make the log confirm itself.
    const sawAll = raised.length > 0 && raised.length === played.picks.length && raised.every(Boolean);
    const bet = String(preferences().bet ?? "");
    const game = {
      date: timeNow(),
      card,
      balls: played.drawn,
      chests: "",
      raised: sawAll ? raised.join(" ") : "",
      bet,
      win: "",
    };
    openEntry({ key: newKey(), game }, hand().colours[0].length, () => {
      if (isVisiting()) endVisit();
      else replace(emptyHand());
      app.show("card");
    });
  }

  function showKeypad(now: Moment, played: Played): void {
    const isOver = now.balls.length === played.lottas.reduce((sum, size) => sum + size, 0);
    back.disabled = now.balls.length === 0;
    keypad.classList.toggle("over", isOver);
    if (isOver) {
      keys = [];
      return fill(
        keypad,
        button(
          "record",
          t("Record what the machine gave", "実際の結果を記録する"),
          () => record(now, played),
          "primary",
        ),
        back,
      );
    }
    if (keys.length !== played.pockets) {
      keys = upTo(played.pockets).map((ball) =>
        h(
          "button",
          { type: "button", id: `ball-${ball}`, onclick: () => land(ball) },
          h("b", {}, String(ball)),
          h("small"),
        ),
      );
      fill(keypad, ...keys, back);
      back.style.setProperty("--span", String(COLUMNS - (played.pockets % COLUMNS)));
    }
    keys.forEach((key, index) => (key.disabled = now.balls.includes(index + 1)));
  }

  function showNext(next: Next[]): void {
    board.markHopes(next);
    keys.forEach((key, index) => {
      const own = next.find(({ number }) => number === index + 1);
      key.children[1].textContent = own?.worth ?? "";
      Object.assign(key.dataset, { hope: own?.hope ?? "", payoutRate: own?.payout_rate ?? "" });
      key.title = own?.effects ?? "";
    });
  }

  async function showOdds(now: Moment): Promise<void> {
    const { bet } = preferences();
    const main = ({ worth, medals }: Odds) => ({
      label: t("Worth", "期待値"),
      value: worth,
      detail: medals && t(`${medals} for ${bet}`, `BET${bet}で${medals}枚`),
    });
    const answer = headline.work({ moment: now, next: true, bet }, main, foretold ?? undefined);
    shown = foretold = null;
    const odds = await answer;
    if (odds) showNext((shown = odds).next);
  }

  function refuse(why: string): void {
    leave();
    const clear = hand().balls.length > 0 && button("", t("Clear the balls", "入賞番号を消す"), restart);
    fill(
      element,
      h(
        "section",
        {},
        h("p", { className: "fault" }, why),
        h(
          "div",
          { className: "actions" },
          clear,
          button("", t("To the card", "カードへ"), () => app.show("card"), "primary"),
        ),
      ),
    );
  }

  function refresh(): void {
    if (!hasNumbers())
      return refuse(t("Enter a card and its numbers first.", "先にカードの色と番号を入力してください。"));
    try {
      const now = moment();
      // First, so that the worker is busy while the board is drawn.
      void showOdds(now);
      const played = askNow("play", now);
      oddsUps = played.picks.length;
      if (!element.contains(keypad)) fill(element, ...parts);
      board.show(played);
      fill(slots, ...lottaSlots(played));
      showCaption(played);
      showKeypad(now, played);
      showNext([]);
    } catch (error) {
      refuse(messageOf(error));
    }
  }

  function leave(): void {
    headline.say("");
    board.clear();
  }

  return { element, refresh, leave };
}
