// A card from pasted text, a file, or the sample.
import { button, fileButton, fill, h, openDialog } from "./dom.js";
import { Lane } from "./engine.js";
import { Job } from "./job.js";
import { toast } from "./notices.js";
import type { Answer, Grids } from "./protocol.js";
import { t } from "./words.js";

const lane = new Lane();

export function openCardDialog(take: (grids: Grids) => void): void {
  const job = new Job("reading", lane);
  const use = ({ grids, notes }: Answer<"read_cards">[number]) => {
    dialog.close();
    take(grids);
    if (notes.length > 0)
      toast(
        notes.join("\n"),
        button("", t("OK", "OK"), () => {}),
      );
  };
  const choices = (cards: Answer<"read_cards">) => {
    if (cards.length > 1)
      return [
        h("p", {}, t("Which sheet?", "どのシートですか？")),
        ...cards.map((card) => button("", card.name, () => use(card))),
      ];
    use(cards[0]);
    return [];
  };
  const read = (bytes: Uint8Array) => {
    if (bytes.length > 0) void job.run("read_cards", {}, choices, bytes);
    else fill(job.element, h("p", { className: "caveat" }, t("There is nothing to read.", "中身がありません。")));
  };
  const text = h("textarea", {
    id: "pasted",
    rows: 6,
    spellcheck: false,
    autocapitalize: "off",
    placeholder: "BRR9R23GG11/B3R16RR5GG/…",
  });
  const dialog = openDialog(
    t("Open a card", "カードを読み込む"),
    h(
      "label",
      {},
      t(
        "Paste a card line, or rows from a file or a spreadsheet",
        "1行形式のカードや、メモ帳・Excel の表を貼り付けます",
      ),
      text,
    ),
    job.element,
    h(
      "div",
      { className: "actions" },
      button("read", t("Read", "読み込む"), () => read(new TextEncoder().encode(text.value)), "primary"),
      fileButton("card-file", t("Open a file", "ファイルを開く"), read),
      button("sample", t("Sample", "サンプル"), () => void job.run("read_cards", {}, choices)),
      button("", t("Cancel", "やめる"), () => dialog.close()),
    ),
  );
  dialog.addEventListener("close", () => job.clear());
}
