// A card from pasted text, a file, or the sample.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { NO_FILE } from "../../engine/engine.js";
import { Lane } from "../../engine/lane.js";
import type { ReadCard } from "../../engine/protocol.js";
import { useJob } from "../../engine/use-job.js";
import { Dialog } from "../../parts/dialog.js";
import { FileButton } from "../../parts/file-button.js";
import { JobView } from "../../parts/job.js";
import { handOf } from "../../state/hand.js";
import { takeUp } from "../../store/desk.js";
import { toast } from "../../store/toast.js";
import { t } from "../../words.js";

const lane = new Lane();

export function OpenDialog({ onClose }: { onClose(): void }): VNode {
  const pasted = useRef<HTMLTextAreaElement>(null);
  // With no file, the engine gives the sample.
  const [file, setFile] = useState<Uint8Array | "empty" | null>(null);
  const job = useJob(lane, file instanceof Uint8Array ? { ask: "read_cards", question: null, file } : null);
  const read = (bytes: Uint8Array) => setFile(bytes.length > 0 ? bytes : "empty");

  const use = ({ grids, notes }: ReadCard) => {
    onClose();
    takeUp(handOf(grids));
    if (notes.length > 0) toast(notes.join("\n"), { label: "OK", run() {} });
  };
  useLayoutEffect(() => {
    if (job.answer?.length === 1) use(job.answer[0]);
  }, [job.answer]);

  const actions = (
    <>
      <button id="read" class="primary" onClick={() => read(new TextEncoder().encode(pasted.current?.value))}>
        {t("Read", "読み込む")}
      </button>
      <FileButton id="card-file" label={t("Open a file", "ファイルを開く")} onFile={read} />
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
          "Paste a card line, or rows from a file or a spreadsheet",
          "1行形式のカードや、メモ帳・Excel の表を貼り付けます",
        )}
        <textarea
          ref={pasted}
          id="pasted"
          rows={6}
          spellcheck={false}
          autocapitalize="off"
          placeholder="BRR9R23GG11/B3R16RR5GG/…"
        />
      </label>
      {file === "empty" && <p class="caveat">{t("There is nothing to read.", "中身がありません。")}</p>}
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
