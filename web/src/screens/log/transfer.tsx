// Exporting the log, and importing games.
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Lane } from "../../engine/lane.js";
import { useJob } from "../../engine/use-job.js";
import { ExportButtons } from "../../parts/export-buttons.js";
import { FileButton } from "../../parts/file-button.js";
import { JobView } from "../../parts/job.js";
import { importGames } from "../../state/log.js";
import { commit, log, newGame } from "../../store/log.js";
import { t } from "../../words.js";

const MOST_NOTES = 5;
const lane = new Lane();

interface Summary {
  added: number;
  known: number;
  notes: string[];
}

export function Transfer(): VNode {
  const [file, setFile] = useState<Uint8Array | null>(null);
  const [summary, setSummary] = useState<Summary | null>(null);
  const job = useJob(lane, file && { ask: "read_log", question: null, file });

  useLayoutEffect(() => {
    if (!job.answer) return;
    const { games, notes } = job.answer;
    const edit = importGames(log.value, games.map(newGame));
    commit(edit);
    setSummary({ added: edit.changes.length, known: games.length - edit.changes.length, notes });
    setFile(null);
  }, [job.answer]);

  return (
    <>
      <div class="actions">
        <ExportButtons id="export" />
        <FileButton id="log-file" label={t("Import", "読み込む")} onFile={setFile} />
      </div>
      <JobView id="importing" job={job} />
      {!file && summary && <Imported {...summary} />}
    </>
  );
}

function Imported({ added, known, notes }: Summary): VNode {
  return (
    <div id="imported">
      <p>
        {t(`Games added: ${added}. Already here: ${known}.`, `${added}ゲームを追加しました（登録済み ${known}）。`)}
      </p>
      {notes.slice(0, MOST_NOTES).map((note) => (
        <p key={note} class="aside">
          {note}
        </p>
      ))}
    </div>
  );
}
