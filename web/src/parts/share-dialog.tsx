// A position as a link, and its card as a line.
import type { VNode } from "preact";
import type { Moment } from "../engine/protocol.js";
import { linkTo, unfinishedCard } from "../store/link.js";
import { t } from "../words.js";
import { Copyable } from "./copyable.js";
import { Dialog } from "./dialog.js";

export function ShareDialog({ moment, onClose }: { moment: Moment; onClose(): void }): VNode {
  const close = <button onClick={onClose}>{t("Close", "閉じる")}</button>;
  return (
    <Dialog title={t("Share", "共有")} actions={close} onClose={onClose}>
      <Copyable
        id="link"
        label={t("A link to this position", "この盤面へのリンク")}
        text={linkTo(moment)}
        onCopied={onClose}
      />
      <Copyable
        id="line"
        label={t("The card, for the command line", "カード（パソコン版用の1行形式）")}
        text={unfinishedCard() ?? moment.card}
        onCopied={onClose}
      />
    </Dialog>
  );
}
