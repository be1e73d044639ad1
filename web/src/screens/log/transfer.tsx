// Exporting the log, and importing games.
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Lane } from "../../engine/lane.js";
import { useJob } from "../../engine/use-job.js";
import { ExportButtons } from "../../parts/export-buttons.js";
import { FileButton } from "../../parts/file-button.js";
import { JobView } from "../../parts/job.js";
import { importFile, lastImport } from "../../store/arrival.js";
import { t } from "../../words.js";
import { ImportSummary } from "./import-summary.js";

const lane = new Lane();

export function Transfer(): VNode {
  const [file, setFile] = useState<Uint8Array | null>(null);
  const job = useJob(lane, file && { ask: "read_log", question: null, file });

  useLayoutEffect(() => {
    if (!job.answer) return;
    importFile(job.answer);
    setFile(null);
  }, [job.answer]);

  return (
    <>
      <div class="actions">
        <ExportButtons id="export" />
        <FileButton id="log-file" label={t("Import", "読み込む")} onFile={setFile} />
      </div>
      <JobView id="importing" job={job} />
      {!file && lastImport.value && <ImportSummary {...lastImport.value} />}
    </>
  );
}
