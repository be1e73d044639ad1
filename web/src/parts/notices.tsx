// Messages over the page: a passing one, and those that stay until they are dealt with.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Failure } from "../engine/protocol.js";
import { isVisiting } from "../store/desk.js";
import { USUAL_PREFERENCES } from "../store/formats.js";
import { cutLink, endVisit, keepVisit, linkFault, visitLink } from "../store/link.js";
import { commit, overwritten } from "../store/log.js";
import { hasNewVersion } from "../store/offline.js";
import { prefer } from "../store/preferences.js";
import { isReminding, risk, unexported } from "../store/safekeeping.js";
import { failedSaves, hasUnreadable, wasRefused } from "../store/storage.js";
import { toasted } from "../store/toast.js";
import { t } from "../words.js";
import { ExportButtons } from "./export-buttons.js";
import { badLinkWords, cutLinkWords } from "./link-words.js";
import { riskWords, unexportedWords } from "./risk-words.js";
import { shieldFinger } from "./shield.js";

export function Toast(): VNode {
  const toast = toasted.value;
  return (
    <div id="toast" role="status" onClick={shieldFinger}>
      {toast && (
        <div onClick={() => toasted.value === toast && (toasted.value = null)}>
          <span>{toast.message}</span>
          {toast.action && (
            <button id={toast.action.id} onClick={toast.action.run}>
              {toast.action.label}
            </button>
          )}
        </div>
      )}
    </div>
  );
}

export function Notices(): VNode {
  return (
    <div id="notices">
      {(wasRefused.value || failedSaves.value > 0) && (
        <Notice
          key={failedSaves.value}
          id="refused"
          canClose
          message={t(
            "Storage is full or refused, so nothing new is kept. Export the log before closing.",
            "保存できません（容量不足か、保存が禁止されています）。閉じる前に記録を書き出してください。",
          )}
        >
          <ExportButtons id="rescue" />
        </Notice>
      )}
      <Overwritten />
      <Reminder />
      {hasUnreadable.value && (
        <Notice
          id="unreadable"
          canClose
          message={t(
            "Some saved data is damaged or from a newer version. It is left as it is.",
            "保存データの一部が、壊れているか新しいバージョンのものです。消さずに残してあります。",
          )}
        />
      )}
      {hasNewVersion.value && (
        <Notice id="new-version" canClose message={t("A new version is ready.", "新しいバージョンがあります。")}>
          <button id="reload" onClick={() => location.reload()}>
            {t("Reload", "更新する")}
          </button>
        </Notice>
      )}
      {linkFault.value && (
        <Notice key={linkFault.value} id="bad-link" canClose message={badLinkWords(linkFault.value)} />
      )}
      <CutLink />
      {isVisiting.value && (
        <Notice id="visiting" message={t("A shared card", "共有されたカード")}>
          <button id="keep" onClick={keepVisit}>
            {t("Keep", "使う")}
          </button>
          <button id="leave" onClick={endVisit}>
            {t("Back to mine", "自分のに戻る")}
          </button>
        </Notice>
      )}
    </div>
  );
}

function CutLink(): VNode | null {
  const linked = cutLink.value;
  if (!linked) return null;
  return (
    <Notice id="cut-link" message={cutLinkWords()}>
      <button id="open-cut" onClick={() => visitLink(linked)}>
        {t("Open anyway", "このまま開く")}
      </button>
      <button onClick={() => (cutLink.value = null)}>{t("Close", "閉じる")}</button>
    </Notice>
  );
}

function Overwritten(): VNode | null {
  const edit = overwritten.value;
  if (!edit) return null;
  const message = t(
    "This replaced a change that was made meanwhile, perhaps in another tab.",
    "別のタブなどで先に変更された内容を上書きしました。",
  );
  return (
    <Notice id="overwritten" message={message}>
      <button id="bring-back" onClick={() => commit(edit)}>
        {t("Bring it back", "上書き前に戻す")}
      </button>
      <button onClick={() => (overwritten.value = null)}>{t("Keep mine", "このまま")}</button>
    </Notice>
  );
}

function Reminder(): VNode | null {
  if (!isReminding.value) return null;
  return (
    <Notice id="reminder" message={unexportedWords(unexported.value) + t(" ", "") + riskWords(risk.value)}>
      <ExportButtons id="remind" />
      <button onClick={() => (isReminding.value = false)}>{t("Later", "あとで")}</button>
    </Notice>
  );
}

/** Rules that this version cannot read would stop every screen. They are replaced only if the player says so. */
export function BadRules({ failure }: { failure: Failure }): VNode {
  const reset = () => {
    prefer({ rules: USUAL_PREFERENCES.rules });
    location.reload();
  };
  return (
    <div id="notices">
      <Notice
        id="bad-rules"
        message={t("The saved rules cannot be read: ", "保存されたルールが読めません: ") + failure.message}
      >
        <button id="reset" onClick={reset}>
          {t("Reset the rules", "ルールを既定に戻す")}
        </button>
      </Notice>
    </div>
  );
}

interface Props {
  id: string;
  message: string;
  canClose?: boolean;
  children?: ComponentChildren;
}

function Notice({ id, message, canClose, children }: Props): VNode | null {
  const [isClosed, setClosed] = useState(false);
  if (isClosed) return null;
  return (
    <div id={id} role="alert" onClick={shieldFinger}>
      <span>{message}</span>
      {children}
      {canClose && <button onClick={() => setClosed(true)}>{t("Close", "閉じる")}</button>}
    </div>
  );
}
