// The headline of a game.
import type { VNode } from "preact";
import { Lane } from "../engine/lane.js";
import type { ShownOdds } from "../engine/protocol.js";
import type { Job } from "../engine/use-job.js";
import { t } from "../words.js";
import { basisWords } from "./setting-words.js";

export const oddsLane = new Lane();

interface Figure {
  label: string;
  value: string;
  detail?: string | null;
}

interface Props {
  id: string;
  job: Job<"odds">;
  main(odds: ShownOdds): Figure;
  /** Shown until the answer comes. Without them, the old figures are dimmed. */
  foretold?: ShownOdds | null;
}

export function Headline({ id, job, main, foretold }: Props): VNode {
  const odds = job.answer ?? foretold ?? job.last?.answer;
  const mark = odds?.estimate ? "≈" : "";
  return (
    <div
      id={id}
      class={foretold ? "headline foretold" : "headline"}
      aria-busy={job.status === "working"}
      data-payout-rate={job.answer?.payout_rate}
      data-full-clear={job.answer?.full_clear}
    >
      <dl aria-live="polite">
        {odds ? (
          <>
            <Shown {...main(odds)} mark={mark} />
            <Shown
              label={t("Full clear", "全消し率")}
              value={odds.headline.clear}
              detail={odds.headline.often}
              mark={mark}
            />
          </>
        ) : (
          <dd class="words">{job.failure?.message}</dd>
        )}
      </dl>
      <p class="basis">
        {odds?.estimate && <mark>{odds.estimate}</mark>}
        {odds?.caveats && <mark>{odds.caveats}</mark>}
        {basisWords(odds?.basis)}
      </p>
    </div>
  );
}

function Shown({ label, value, detail, mark }: Figure & { mark: string }): VNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        <b>{mark + value}</b>
        {detail && <small>{detail}</small>}
      </dd>
    </div>
  );
}
