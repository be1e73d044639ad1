// Takes a log that was exported by copying.
import type { VNode } from "preact";
import { Dialog } from "../../parts/dialog.js";
import { t } from "../../words.js";

interface Props {
  /** It is kept by the caller, so that text that was refused can be mended. */
  text: string;
  onText(text: string): void;
  onRead(): void;
  onClose(): void;
}

export function PasteDialog({ text, onText, onRead, onClose }: Props): VNode {
  const actions = (
    <>
      <button id="import-pasted" class="primary" disabled={text.trim() === ""} onClick={onRead}>
        {t("Import", "読み込む")}
      </button>
      <button onClick={onClose}>{t("Cancel", "やめる")}</button>
    </>
  );
  return (
    <Dialog title={t("Import pasted text", "貼り付けて読み込む")} actions={actions} onClose={onClose}>
      <label>
        {t("Paste a copied log, with its first line.", "コピーした記録を、1行目の見出しごと貼り付けてください。")}
        <textarea
          id="pasted-log"
          rows={5}
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={({ currentTarget }) => onText(currentTarget.value)}
        />
      </label>
    </Dialog>
  );
}
