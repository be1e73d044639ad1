// The form for one game of the log.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ask, askSurely } from "../engine/engine.js";
import type { EntryForm, Entry } from "../engine/protocol.js";
import type { Typed } from "../state/hand.js";
import { upTo } from "../state/lists.js";
import { readDates } from "../store/calendar.js";
import { t } from "../words.js";
import { ChestPicker } from "./chest-picker.js";
import { Dialog } from "./dialog.js";
import { OddsShown } from "./odds-shown.js";

type Box = { [Name in keyof EntryForm]: EntryForm[Name] extends string ? Name : never }[keyof EntryForm];

interface Props {
  entry: Entry;
  /** What differs from the entry so far. The caller keeps it, so that it outlasts Back and a reload. */
  typed: Typed;
  onType(changes: Typed): void;
  onSave(entry: Entry): void;
  /** Given for a game that is already in the log. */
  onDelete?: () => void;
  /** If the button is to do more than Back does. */
  onCancel?: () => void;
  onClose(): void;
}

export function EntryDialog({ entry, typed, onType: change, onSave, onDelete, onCancel, onClose }: Props): VNode {
  const [form] = useState(() => askSurely("form", entry));
  const [fault, setFault] = useState<string | null>(null);
  const { odds = entry.chest_odds?.map(String) ?? upTo(form.width).map(() => ""), ...changes } = typed;
  const cells = { ...form.cells, ...changes };
  const hasCounts = entry.card === null || entry.crystals !== null || entry.colours !== null;
  // On a card with no numbers the log holds cells' positions, which must not pass for the wheel's numbers.
  const isOnLayout = askSurely("takes_positions", cells.card);
  const [fullDate] = readDates([cells.date]).spelt;

  const field = (name: Box, label: string, inputMode: "text" | "numeric" = "text") => (
    <label>
      {label}
      <input
        id={`entry-${name}`}
        value={cells[name]}
        inputMode={inputMode}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => change({ [name]: event.currentTarget.value })}
      />
    </label>
  );
  const save = () => {
    const tidy = ask("tidy", { ...cells, chest_odds: odds.join(" ").trim() });
    const isFilled = (box: string) => /^[^\s,]+$/.test(box.trim());
    const isBlank = (box: string) => box.trim() === "";
    if (!odds.every(isFilled) && !odds.every(isBlank))
      setFault(
        t(
          "Give each chest's odds as one number, such as 0.5, or leave them all empty.",
          "オッズは、すべての宝箱に 0.5 のように入力するか、すべて空欄にしてください。",
        ),
      );
    else if ("error" in tidy) setFault(tidy.error.message);
    else onSave({ ...tidy.ok, date: (cells.date !== entry.date && fullDate) || tidy.ok.date });
  };
  const actions = (
    <>
      {onDelete && (
        <button id="delete" onClick={onDelete}>
          {t("Delete", "削除")}
        </button>
      )}
      <button id="cancel" onClick={onCancel ?? onClose}>
        {t("Cancel", "やめる")}
      </button>
      <button id="save" class="primary" onClick={save}>
        {t("Save", "保存")}
      </button>
    </>
  );
  return (
    <Dialog title={t("What the machine gave", "実際の結果")} actions={actions} fault={fault} onClose={onClose}>
      <p class="aside">
        {t(
          "Copy it from the machine. Leave out what you did not see.",
          "実機の画面のとおりに入力してください。見逃した項目は空欄でかまいません。",
        )}
      </p>
      <div class="pair">
        {field("bet", t("Bet", "BET"), "numeric")}
        {field("win", t("Win", "WIN"), "numeric")}
      </div>
      {hasCounts && (
        <div class="pair">
          {field("crystals", t("Crystals", "クリスタル数"), "numeric")}
          {field("colours", t("Colours", "色数"), "numeric")}
        </div>
      )}
      <ChestPicker
        id="won"
        legend={t("Chests won, from the left: ", "獲得した宝箱（左から）: ")}
        width={form.width}
        chests={cells.chests}
        onChange={(chests) => change({ chests })}
      />
      <ChestPicker
        id="up"
        legend={t("Chests raised by odds-ups: ", "オッズアップした宝箱: ")}
        width={form.width}
        chests={cells.raised}
        repeats
        onChange={(raised) => change({ raised })}
      />
      <OddsShown boxes={odds} onChange={(odds) => change({ odds })} />
      <details open={Boolean(onDelete) || ["date", "balls", "card"].some((name) => name in typed)}>
        <summary>{t("Date, balls and card", "日付・入賞番号・カード")}</summary>
        {field("date", t("Date", "日付"))}
        {fullDate === null && cells.date.trim() !== "" && (
          <p id="unread-date" class="warning">
            {t(
              "This date has no day that can be read. Write it as 2026-12-25 21:00.",
              "何月何日かが読み取れません。2026-12-25 21:00 のように入力してください。",
            )}
          </p>
        )}
        {field(
          "balls",
          isOnLayout
            ? t("Cells hit, by position (not the balls' numbers)", "HITしたマスの位置（入賞番号ではありません）")
            : t("Balls", "入賞番号"),
        )}
        {field("card", t("Card", "カード"))}
      </details>
    </Dialog>
  );
}
