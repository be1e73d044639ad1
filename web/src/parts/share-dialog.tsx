// A position as a link, and its card as a line.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Moment } from "../engine/protocol.js";
import { linkTo } from "../store/link.js";
import { toast } from "../store/toast.js";
import { t } from "../words.js";
import { Dialog } from "./dialog.js";

export function ShareDialog({ moment, onClose }: { moment: Moment; onClose(): void }): VNode {
  const close = <button onClick={onClose}>{t("Close", "閉じる")}</button>;
  return (
    <Dialog title={t("Share", "共有")} actions={close} onClose={onClose}>
      <Copyable
        id="link"
        label={t("A link to this position", "この局面へのリンク")}
        text={linkTo(moment)}
        onCopied={onClose}
      />
      <Copyable
        id="line"
        label={t("The card, for the command line", "カード（コマンドライン用の1行形式）")}
        text={moment.card}
        onCopied={onClose}
      />
    </Dialog>
  );
}

interface Props {
  id: string;
  label: string;
  text: string;
  onCopied(): void;
}

function Copyable({ id, label, text, onCopied }: Props): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      onCopied();
      toast(t("Copied.", "コピーしました。"));
    } catch {
      // Selected, it can be copied by hand.
      box.current?.focus();
    }
  };
  return (
    <div>
      <label>
        {label}
        <textarea ref={box} id={id} value={text} readOnly rows={4} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button onClick={() => void copy()}>{t("Copy", "コピー")}</button>
    </div>
  );
}
