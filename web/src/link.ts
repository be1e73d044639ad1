// Positions as links: index.html#card=LINE&drawn=13,14&raised=4
import { button, h, openDialog } from "./dom.js";
import { askNow } from "./engine.js";
import { hand, isBlank, isVisiting, moment, replace, visit } from "./hand.js";
import { dismiss, notice, toast } from "./notices.js";
import type { App } from "./view.js";
import { messageOf, t } from "./words.js";

function fragment(): string {
  const { card, balls, raised } = moment();
  const parts = [
    ["card", card],
    ["drawn", balls.join()],
    ["raised", raised.some(Boolean) ? raised.join() : ""],
  ];
  const readable = (value: string) => encodeURIComponent(value).replace(/%2[CF]/g, decodeURIComponent);
  return "#" + parts.flatMap(([key, value]) => (value ? [`${key}=${readable(value)}`] : [])).join("&");
}

function setFragment(to: string): void {
  history.replaceState(null, "", location.href.split("#")[0] + to);
}

/** A shared position lives only in the address, so that a reload keeps it and the reader's own is left alone. */
export function keepVisitInAddress(): void {
  try {
    if (isVisiting() && !isBlank()) setFragment(fragment());
  } catch {
    // The card is half edited, and its screen says what is wrong. The address keeps the last good one.
  }
}

export function endVisit(): void {
  visit(null);
  setFragment("");
  dismiss("visiting");
}

export function showVisiting(app: App): void {
  if (!isVisiting()) return;
  const leave = (keeps: boolean) => {
    const shared = hand();
    endVisit();
    if (keeps) replace(shared);
    app.rebuild();
  };
  const keep = button("keep", t("Keep", "使う"), () => leave(true));
  notice(
    "visiting",
    t("A shared card", "共有されたカード"),
    keep,
    button("leave", t("Back to mine", "自分のに戻る"), () => leave(false)),
  );
}

/** Opens the position in the address, if there is one. */
export function followLink(app: App): void {
  dismiss("bad-link");
  if (location.hash.length <= 1) return endVisit();
  try {
    const values = new URLSearchParams(location.hash.slice(1));
    const unknown = [...values.keys()].find((key) => !["card", "drawn", "raised"].includes(key));
    const [card, drawn, raised] = ["card", "drawn", "raised"].map((key) => values.get(key) ?? "");
    if (!card) throw new Error(t("it has no card=", "card= がありません"));
    if (unknown !== undefined)
      throw new Error(t(`"${unknown.slice(0, 20)}" is unknown`, `「${unknown.slice(0, 20)}」は使えません`));
    const { grids, ...game } = askNow("read_link", { card, drawn, raised });
    visit({ ...grids, ...game });
    showVisiting(app);
    app.show(game.balls.length > 0 ? "play" : "card");
  } catch (error) {
    endVisit();
    notice("bad-link", t("This link cannot be opened: ", "このリンクは開けません: ") + messageOf(error));
  }
}

export function share(): void {
  // A page opened from disk has an address that names the user's folders, and that nobody else can open.
  const isServed = location.protocol.startsWith("http");
  const link = (isServed ? location.href.split("#")[0] : "index.html") + fragment();
  const copyable = (id: string, label: string, value: string) => {
    const text = h("textarea", { id, value, readOnly: true, rows: 4, onfocus: () => text.select() });
    const copy = async () => {
      try {
        await navigator.clipboard.writeText(value);
        dialog.close();
        toast(t("Copied.", "コピーしました。"));
      } catch {
        text.focus();
      }
    };
    return h(
      "div",
      {},
      h("label", {}, label, text),
      button("", t("Copy", "コピー"), () => void copy()),
    );
  };
  const dialog = openDialog(
    t("Share", "共有"),
    copyable("link", t("A link to this position", "この局面へのリンク"), link),
    copyable("line", t("The card, for the command line", "カード（コマンドライン用の1行形式）"), moment().card),
    h(
      "div",
      { className: "actions" },
      button("", t("Close", "閉じる"), () => dialog.close()),
    ),
  );
}
