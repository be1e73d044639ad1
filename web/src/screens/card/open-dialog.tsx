// A card from pasted text, a file, or the sample.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { NO_FILE, answerOf, ask } from "../../engine/engine.js";
import { Lane } from "../../engine/lane.js";
import { settings } from "../../engine/limits.js";
import type { Linked, ReadCard, Reply } from "../../engine/protocol.js";
import { useJob } from "../../engine/use-job.js";
import { Dialog } from "../../parts/dialog.js";
import { Fault } from "../../parts/fault.js";
import { FileButton } from "../../parts/file-button.js";
import { JobView } from "../../parts/job.js";
import { badLinkWords, cutLinkWords } from "../../parts/link-words.js";
import { openedHand } from "../../state/hand.js";
import { linkIn } from "../../state/pasted.js";
import { takeUp } from "../../store/desk.js";
import { takeUpLink } from "../../store/link.js";
import { addToToast } from "../../store/toast.js";
import { t } from "../../words.js";

const lane = new Lane();

export function OpenDialog({ onPicture, onClose }: { onPicture(file: Blob): void; onClose(): void }): VNode {
  const pasted = useRef<HTMLTextAreaElement>(null);
  // With no file, the engine gives the sample.
  const [file, setFile] = useState<Uint8Array | "empty" | null>(null);
  const job = useJob(lane, file instanceof Uint8Array ? { ask: "read_cards", question: null, file } : null);
  const [link, setLink] = useState<Reply<Linked> | null>(null);
  const cutLink = answerOf(link);

  const read = (bytes: Uint8Array) => {
    setLink(null);
    setFile(bytes.length > 0 ? bytes : "empty");
  };
  const follow = (linked: Linked) => {
    onClose();
    takeUpLink(linked);
  };
  const readPasted = () => {
    const text = pasted.current?.value ?? "";
    const fragment = linkIn(text);
    if (fragment === null) return read(new TextEncoder().encode(text));
    const reply = ask("read_link", fragment);
    if ("ok" in reply && !reply.ok.seems_cut) return follow(reply.ok);
    setFile(null);
    setLink(reply);
  };

  const use = ({ grids, notes }: ReadCard) => {
    onClose();
    takeUp(openedHand(grids, settings.value.pockets));
    if (notes.length > 0) addToToast(notes.join("\n"));
  };
  useLayoutEffect(() => {
    if (job.answer?.length === 1) use(job.answer[0]);
  }, [job.answer]);

  const actions = (
    <>
      <button id="read" class="primary" onClick={readPasted}>
        {t("Read", "読み込む")}
      </button>
      <FileButton id="card-file" label={t("File or picture", "ファイル・画像")} onFile={read} onPicture={onPicture} />
      <button id="sample" onClick={() => setFile(NO_FILE)}>
        {t("Sample", "サンプル")}
      </button>
      <button onClick={onClose}>{t("Cancel", "やめる")}</button>
    </>
  );
  return (
    <Dialog title={t("Open a card", "カードを読み込む")} actions={actions} onClose={onClose}>
      <label>
        {t(
          "Paste a link, a card line, or rows from a file or a spreadsheet",
          "リンク、1行形式のカード、メモ帳・Excel の表を貼り付けます",
        )}
        <textarea
          ref={pasted}
          id="pasted"
          rows={4}
          spellcheck={false}
          autocapitalize="off"
          placeholder="BRR9R23GG11/B3R16RR5GG/…"
        />
      </label>
      {file === "empty" && <p class="caveat">{t("There is nothing to read.", "中身がありません。")}</p>}
      {link && "error" in link && <Fault>{badLinkWords(link.error.message)}</Fault>}
      {cutLink && (
        <p class="caveat">
          {cutLinkWords()}{" "}
          <button id="read-cut" onClick={() => follow(cutLink)}>
            {t("Open anyway", "このまま開く")}
          </button>
        </p>
      )}
      <JobView id="reading" job={job}>
        {(cards) =>
          cards.length > 1 && (
            <>
              <p>{t("Which sheet?", "どのシートですか？")}</p>
              {cards.map((card) => (
                <button key={card.name} onClick={() => use(card)}>
                  {card.name}
                </button>
              ))}
            </>
          )
        }
      </JobView>
    </Dialog>
  );
}
