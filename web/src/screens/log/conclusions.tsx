// What the log says of the rules and of the wheel.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Lane } from "../../engine/lane.js";
import type { Conclusion } from "../../engine/protocol.js";
import { useJob } from "../../engine/use-job.js";
import { JobView } from "../../parts/job.js";
import { Markup, sectionsOf } from "../../parts/markup.js";
import { entries } from "../../store/log.js";
import { prefer, rules } from "../../store/preferences.js";
import { toast } from "../../store/toast.js";
import { t } from "../../words.js";

const wheelLane = new Lane();

function adopt(found: string): void {
  const old = rules.value;
  prefer({ rules: found });
  toast(t("The settings are changed.", "設定を変更しました。"), {
    label: t("Undo", "元に戻す"),
    run: () => prefer({ rules: old }),
  });
}

interface Props {
  conclusion: Conclusion;
  /** The id and the label of the button that adopts it. */
  id: string;
  adopting: string;
}

/** The headline, then a way to adopt what it found, then the rest a tap away. */
export function ConclusionView({ conclusion: { html, rules }, id, adopting }: Props): VNode {
  const [first, ...rest] = sectionsOf(html);
  return (
    <>
      <Markup html={first} />
      {rules && (
        <button id={id} class="primary adopt" onClick={() => adopt(rules)}>
          {adopting}
        </button>
      )}
      {rest.length > 0 && (
        <details>
          <summary>{t("More", "くわしく")}</summary>
          <Markup html={rest.join("")} />
        </details>
      )}
    </>
  );
}

export function WheelPanel(): VNode {
  const [isOpen, setOpen] = useState(false);
  const job = useJob(wheelLane, isOpen ? { ask: "wheel", question: entries.value } : null);
  return (
    <details id="wheel" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("Is the wheel uneven?", "ホイールに偏りはある？")}</summary>
      <JobView id="wheel-test" job={job}>
        {(conclusion) => (
          <ConclusionView
            conclusion={conclusion}
            id="adopt-weights"
            adopting={t("Use these weights", "この重みを使う")}
          />
        )}
      </JobView>
    </details>
  );
}
