// What the log says of the rules and of the wheel.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Lane } from "../../engine/lane.js";
import type { Conclusion } from "../../engine/protocol.js";
import { type Job, useJob } from "../../engine/use-job.js";
import { JobView } from "../../parts/job.js";
import { Markup, sectionsOf } from "../../parts/markup.js";
import { namedEntries } from "../../store/check.js";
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

interface BoxProps {
  id: string;
  job: Job<"check"> | Job<"wheel">;
  children: ComponentChildren;
}

/** Only a tap changes its height, so an answer that arrives moves nothing below it. */
export function ConclusionBox({ id, job, children }: BoxProps): VNode {
  const [isTall, setTall] = useState(false);
  const follow = ({ target }: MouseEvent) => {
    const more = (target as Element).closest("summary")?.closest("details");
    if (more) setTall(!more.open);
  };
  return (
    <div id={id} class={isTall ? "conclusion tall" : "conclusion"} onClick={follow}>
      <JobView<"check" | "wheel"> id={`${id}-job`} job={job} />
      {children}
    </div>
  );
}

export function WheelPanel(): VNode {
  const [isOpen, setOpen] = useState(false);
  const job = useJob(wheelLane, isOpen ? { ask: "wheel", question: namedEntries.value } : null);
  return (
    <details id="wheel" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("Is the wheel uneven?", "ホイールに偏りはある？")}</summary>
      <ConclusionBox id="wheel-test" job={job}>
        {job.answer && (
          <ConclusionView
            conclusion={job.answer}
            id="adopt-weights"
            adopting={t("Use these weights", "この重みを使う")}
          />
        )}
      </ConclusionBox>
    </details>
  );
}
