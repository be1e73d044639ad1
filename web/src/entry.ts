// The form for one game of the log.
import { button, fill, h, openDialog, setPressed, upTo } from "./dom.js";
import { askNow } from "./engine.js";
import { fault } from "./job.js";
import { toast } from "./notices.js";
import type { Entry } from "./protocol.js";
import { type Logged, logGame, prefer } from "./store.js";
import { t } from "./words.js";

const NONE = "-";

export function timeNow(): string {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

/** Buttons for a list of chests, which may also be "none" or not recorded. With `repeats`, each tap adds one. */
function chestPicker(id: string, width: number, game: Entry, cell: "chests" | "raised", repeats: boolean): HTMLElement {
  const listed = () => game[cell].split(" ").map(Number).filter(Boolean);
  const said = h("output");
  const set = (value: string) => {
    game[cell] = value;
    keys.forEach((key, index) => setPressed(key, listed().includes(index + 1)));
    setPressed(none, value === NONE);
    said.value = value === NONE ? t("none", "なし") : listed().join(", ") || t("not recorded", "記録しない");
  };
  const tap = (chest: number) => {
    const others = listed().filter((other) => repeats || other !== chest);
    set([...others, ...(others.length === listed().length ? [chest] : [])].sort((a, b) => a - b).join(" "));
  };
  const keys = upTo(width).map((chest) => button(`${id}-${chest}`, String(chest), () => tap(chest)));
  const none = button(`${id}-none`, t("None", "なし"), () => set(game[cell] === NONE ? "" : NONE));
  const clear = repeats && button(`${id}-clear`, t("Clear", "消す"), () => set(""));
  set(game[cell]);
  const legend = repeats
    ? t("Chests raised by odds-ups: ", "オッズアップした宝箱: ")
    : t("Chests won, from the left: ", "獲得した宝箱（左から）: ");
  return h("fieldset", {}, h("legend", {}, legend, said), h("div", { className: "toggles" }, ...keys, none, clear));
}

/** `onDelete` is given for a game that is already in the log. */
export function openEntry(
  { key, game: original }: Logged,
  width: number,
  onSave: () => void,
  onDelete?: () => void,
): void {
  const game = { ...original };
  const field = (cell: keyof Entry, label: string, inputMode = "text") => {
    const input = h("input", {
      id: `entry-${cell}`,
      value: game[cell],
      inputMode,
      autocomplete: "off",
      spellcheck: false,
    });
    input.addEventListener("input", () => (game[cell] = input.value));
    return h("label", {}, label, input);
  };
  const problem = h("div");
  const save = () => {
    try {
      const tidy = askNow("tidy", { game });
      const isSaved = logGame(key, tidy);
      if (!onDelete && tidy.bet) prefer({ bet: Number(tidy.bet) });
      // A browser that is asked to keep a page's storage does not clear it to make room.
      void navigator.storage?.persist?.();
      dialog.close();
      onSave();
      if (isSaved) toast(t("The game is in the log.", "記録しました。"));
    } catch (error) {
      fill(problem, fault(error));
    }
  };
  const remove = () => {
    dialog.close();
    onDelete?.();
  };
  const dialog = openDialog(
    t("What the machine gave", "実際の結果"),
    h(
      "p",
      { className: "aside" },
      t(
        "Copy it from the machine. Leave out what you did not see.",
        "ゲーム機の画面のとおりに入力してください。見逃した項目は空欄でかまいません。",
      ),
    ),
    chestPicker("won", width, game, "chests", false),
    chestPicker("up", width, game, "raised", true),
    h("div", { className: "pair" }, field("bet", t("Bet", "BET"), "numeric"), field("win", t("Win", "WIN"), "numeric")),
    h(
      "details",
      { open: Boolean(onDelete) },
      h("summary", {}, t("Date, balls and card", "日付・入賞番号・カード")),
      field("date", t("Date", "日付")),
      field("balls", t("Balls", "入賞番号")),
      field("card", t("Card", "カード")),
    ),
    problem,
    h(
      "div",
      { className: "actions" },
      onDelete && button("delete", t("Delete", "削除"), remove),
      button("cancel", t("Cancel", "やめる"), () => dialog.close()),
      button("save", t("Save", "保存"), save, "primary"),
    ),
  );
}
