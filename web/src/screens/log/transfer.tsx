// Exporting the log, and importing games.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Lane } from "../../engine/lane.js";
import { useJob } from "../../engine/use-job.js";
import { ExportButtons } from "../../parts/export-buttons.js";
import { FileButton } from "../../parts/file-button.js";
import { JobView } from "../../parts/job.js";
import { importFile, lastImport } from "../../store/arrival.js";
import { t } from "../../words.js";
import { ImportSummary } from "./import-summary.js";
import { PasteDialog } from "./paste-dialog.js";

const lane = new Lane();

export function Transfer(): VNode {
  const [file, setFile] = useState<Uint8Array | null>(null);
  const [pasted, setPasted] = useState("");
  const [isPasting, setPasting] = useState(false);
  const outcome = useRef<HTMLDivElement>(null);
  const job = useJob(lane, file && { ask: "read_log", question: null, file });

  useLayoutEffect(() => {
    // New games push the outcome down the screen.
    if (job.status === "done") requestAnimationFrame(() => outcome.current?.scrollIntoView({ block: "center" }));
    if (!job.answer) return;
    importFile(job.answer);
    setFile(null);
    setPasted("");
  }, [job.status]);

  const readPasted = () => {
    setPasting(false);
    setFile(new TextEncoder().encode(pasted));
  };
  return (
    <div id="transfer">
      <h2>{t("Export", "書き出す")}</h2>
      <div class="actions">
        <ExportButtons id="export" />
      </div>
      <h2>{t("Import", "読み込む")}</h2>
      <div class="actions">
        <FileButton id="log-file" label={t("From a file", "ファイルから")} onFile={setFile} />
        <button id="paste-log" onClick={() => setPasting(true)}>
          {t("Paste text", "貼り付ける")}
        </button>
      </div>
      <div ref={outcome}>
        <JobView id="importing" job={job} />
        {!file && lastImport.value && <ImportSummary {...lastImport.value} />}
      </div>
      {isPasting && (
        <PasteDialog text={pasted} onText={setPasted} onRead={readPasted} onClose={() => setPasting(false)} />
      )}
    </div>
  );
}
