// Empties the log, after asking.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../parts/dialog.js";
import { clear } from "../../state/log.js";
import { lastImport, takeOut } from "../../store/arrival.js";
import { log } from "../../store/log.js";
import { toastUndo } from "../../store/toast.js";
import { t } from "../../words.js";

function clearLog(): void {
  lastImport.value = null;
  toastUndo("restore", t("The log is cleared.", "記録をすべて削除しました。"), takeOut(clear(log.value)));
}

export function ClearButton(): VNode {
  const [isAsking, setAsking] = useState(false);
  const count = log.value.length;
  const actions = (
    <>
      <button id="clear-all" onClick={clearLog}>
        {t("Delete all", "すべて削除")}
      </button>
      <button id="cancel" class="primary" onClick={() => setAsking(false)}>
        {t("Cancel", "やめる")}
      </button>
    </>
  );
  return (
    <>
      <button id="clear-log" onClick={() => setAsking(true)}>
        {t("Clear the log", "記録をすべて削除")}
      </button>
      {isAsking && (
        <Dialog
          title={t("Clear the log?", "記録をすべて削除しますか？")}
          actions={actions}
          onClose={() => setAsking(false)}
        >
          <p>
            {t(
              `Games to be deleted: ${count}. Export them first if you may want them again.`,
              `${count}ゲームが消えます。あとで使うかもしれないなら、先に書き出してください。`,
            )}
          </p>
        </Dialog>
      )}
    </>
  );
}
