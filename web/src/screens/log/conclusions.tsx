// What the log says of the rules and of the wheel.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Lane } from "../../engine/lane.js";
import type { Conclusion } from "../../engine/protocol.js";
import { type Job, useJob } from "../../engine/use-job.js";
import { JobView } from "../../parts/job.js";
import { Markup, sectionsOf } from "../../parts/markup.js";
import { canCheck, namedEntries } from "../../store/check.js";
import { replaceRules } from "../../store/rules.js";
import { t } from "../../words.js";
import { FittedRules } from "./fitted-rules.js";
import { Steady } from "./steady.js";

const wheelLane = new Lane();

interface Props {
  conclusion: Conclusion;
  /** The id and the label of the button that adopts it. */
  id: string;
  adopting: string;
  /** What adopting it would change. */
  children?: ComponentChildren;
}

/** The sentences that open a report, and the rest of it. */
function parted(html: string): [opening: string, rest: string] {
  const [first, ...others] = sectionsOf(html);
  const { content } = Object.assign(document.createElement("template"), { innerHTML: first });
  const blocks = [...content.children[0].children];
  const end = blocks.findIndex((block) => block.matches(":not(p), .basis"));
  const opening = end > 0 ? blocks.splice(0, end) : blocks.splice(0);
  const markup = (blocks: Element[]) => blocks.map((block) => block.outerHTML).join("");
  return [markup(opening), markup(blocks) + others.join("")];
}

/** The headline, then a way to adopt what it found, then the rest a tap away. */
function ConclusionView({ conclusion: { html, rules }, id, adopting, children }: Props): VNode {
  const [opening, rest] = parted(html);
  const done = t("The settings are changed.", "設定を変更しました。");
  return (
    <>
      <Markup html={opening} />
      {children}
      {rules && (
        <button id={id} class="primary adopt" onClick={() => replaceRules(rules, done)}>
          {adopting}
        </button>
      )}
      {rest && (
        <details>
          <summary>{t("More", "くわしく")}</summary>
          <Markup html={rest} />
        </details>
      )}
    </>
  );
}

export function RulesPanel({ check, isHeld }: { check: Job<"check">; isHeld: boolean }): VNode {
  const conclusion = check.answer?.conclusion;
  return (
    <section>
      <h2>{t("What the log says of the rules", "記録から分かるルール")}</h2>
      {canCheck.value ? (
        <Steady id="conclusion" isHeld={isHeld}>
          <JobView id="conclusion-job" job={check} />
          {conclusion && (
            <ConclusionView
              conclusion={conclusion}
              id="adopt"
              adopting={t("Adopt these rules", "このルールを採用する")}
            >
              {conclusion.rules && <FittedRules rules={conclusion.rules} />}
            </ConclusionView>
          )}
        </Steady>
      ) : (
        <p id="untested">
          {t(
            "To test our assumed rules, enter a card's colours, follow its balls, and record the chests or the WIN.",
            "カードの色を入力してボールも最後まで入れ、宝箱か WIN を記録すると、仮定したルールが実機に合うか調べられます。",
          )}
        </p>
      )}
    </section>
  );
}

export function WheelPanel({ isHeld }: { isHeld: boolean }): VNode {
  const [isOpen, setOpen] = useState(false);
  const job = useJob(wheelLane, isOpen ? { ask: "wheel", question: namedEntries.value } : null);
  return (
    <details id="wheel" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("Is the wheel uneven?", "ホイールに偏りはある？")}</summary>
      {isOpen && (
        <Steady id="wheel-test" isHeld={isHeld}>
          <JobView id="wheel-test-job" job={job} />
          {job.answer && (
            <ConclusionView
              conclusion={job.answer}
              id="adopt-weights"
              adopting={t("Use these weights", "この偏りで計算")}
            />
          )}
        </Steady>
      )}
    </details>
  );
}
