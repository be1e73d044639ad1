// Exporting the log, and importing games.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ExportButtons } from "../../parts/export-buttons.js";
import { FileButton } from "../../parts/file-button.js";
import { JobView } from "../../parts/job.js";
import { arrivingFile, importJob, lastImport } from "../../store/arrival.js";
import { t } from "../../words.js";
import { ImportSummary } from "./import-summary.js";
import { PasteDialog } from "./paste-dialog.js";

export function Transfer(): VNode {
  const file = arrivingFile.value;
  const setFile = (file: Uint8Array) => (arrivingFile.value = file);
  const [pasted, setPasted] = useState("");
  const [isPasting, setPasting] = useState(false);
  const outcome = useRef<HTMLDivElement>(null);
  const job = importJob.value;
  const wasWorking = useRef(false);

  useLayoutEffect(() => {
    const hasEnded = wasWorking.current && job.status !== "working";
    wasWorking.current = job.status === "working";
    if (!hasEnded) return;
    // New games push the outcome down the screen.
    requestAnimationFrame(() => outcome.current?.scrollIntoView({ block: "center" }));
    if (!file) setPasted("");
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
