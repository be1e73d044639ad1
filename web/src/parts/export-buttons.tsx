// The buttons that export the log. An in-app browser cannot save a file, so there are other ways.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { canShare, downloadLog, logAsText, shareLog } from "../store/export.js";
import { log } from "../store/log.js";
import { noteExport, risk } from "../store/safekeeping.js";
import { t } from "../words.js";
import { Copyable } from "./copyable.js";
import { Dialog } from "./dialog.js";

export function ExportButtons({ id }: { id: string }): VNode {
  const [isCopying, setCopying] = useState(false);
  const isEmpty = log.value.length === 0;
  const share = async () => setCopying(!(await shareLog()));
  return (
    <>
      <button id={id} disabled={isEmpty} onClick={() => setCopying(!downloadLog())}>
        {t("Save as CSV", "CSV で保存")}
      </button>
      {canShare && (
        <button id={`${id}-share`} disabled={isEmpty} onClick={() => void share()}>
          {t("Send", "送る")}
        </button>
      )}
      <button id={`${id}-copy`} disabled={isEmpty} onClick={() => setCopying(true)}>
        {t("Copy", "コピー")}
      </button>
      {isCopying && <CopyDialog onClose={() => setCopying(false)} />}
    </>
  );
}

function CopyDialog({ onClose }: { onClose(): void }): VNode {
  const copied = () => {
    onClose();
    noteExport();
  };
  const label = t(
    "Paste it into a note or a message to keep it. Import takes it back.",
    "メモやメッセージに貼り付けて残せます。「読み込む」で戻せます。",
  );
  const close = <button onClick={onClose}>{t("Close", "閉じる")}</button>;
  return (
    <Dialog title={t("The log as text", "記録をコピー")} actions={close} onClose={onClose}>
      {risk.value === "in-app" && (
        <p class="warning">
          {t(
            "This app may not save files, so copy the log.",
            "このアプリではファイルを保存できないことがあるので、コピーしてください。",
          )}
        </p>
      )}
      <Copyable id="log-text" label={label} text={logAsText()} onCopied={copied} />
    </Dialog>
  );
}
