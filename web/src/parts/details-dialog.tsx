// The whole report, a tap away.
import type { VNode } from "preact";
import { Lane } from "../engine/lane.js";
import type { Moment } from "../engine/protocol.js";
import { useJob } from "../engine/use-job.js";
import { t } from "../words.js";
import { Dialog } from "./dialog.js";
import { JobView } from "./job.js";
import { Markup } from "./markup.js";

const lane = new Lane();

export function DetailsDialog({ moment, onClose }: { moment: Moment; onClose(): void }): VNode {
  const job = useJob(lane, { ask: "details", question: moment });
  const close = (
    <button id="close" onClick={onClose}>
      {t("Close", "閉じる")}
    </button>
  );
  return (
    <Dialog title={t("Details", "詳細")} actions={close} isWide onClose={onClose}>
      <JobView id="report" job={job}>
        {(html) => <Markup html={html} />}
      </JobView>
    </Dialog>
  );
}
