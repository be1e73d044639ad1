// Why the card pays: its best merges, outlined one at a time. Nothing is worked out until it is opened.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Lane } from "../../engine/lane.js";
import { useJob } from "../../engine/use-job.js";
import { Dialog } from "../../parts/dialog.js";
import { JobView } from "../../parts/job.js";
import { Markup } from "../../parts/markup.js";
import { t } from "../../words.js";

const lane = new Lane();

export function WhyDialog({ card, onClose }: { card: string; onClose(): void }): VNode {
  const job = useJob(lane, { ask: "why", question: card });
  const [shown, setShown] = useState(0);
  const count = job.answer?.merges.length ?? 0;
  const actions = (
    <>
      <button id="close" onClick={onClose}>
        {t("Close", "閉じる")}
      </button>
      {count > 1 && (
        <button id="next-merge" class="primary" onClick={() => setShown((shown + 1) % count)}>
          {t("Next ▶", "次へ ▶")} {shown + 1}/{count}
        </button>
      )}
    </>
  );
  return (
    <Dialog title={t("Why it pays", "このカードの価値の理由")} actions={actions} onClose={onClose}>
      <JobView id="reasons" job={job}>
        {({ whole, merges, rest, full_clear }) => (
          <>
            <p id="whole">{whole}</p>
            {count > 0 && (
              <>
                <Markup html={merges[shown].svg} />
                <p id="merge" aria-live="polite">
                  {merges[shown].sentence}
                </p>
              </>
            )}
            <small>
              {rest} {full_clear}
            </small>
          </>
        )}
      </JobView>
    </Dialog>
  );
}
