// Long work, shown where its answer will stand, with a way to stop it.
import type { ComponentChildren, VNode } from "preact";
import type { Answer, Ask } from "../engine/engine.js";
import type { Job } from "../engine/use-job.js";
import { t } from "../words.js";
import { Fault } from "./fault.js";

interface Props<A extends Ask> {
  id: string;
  job: Job<A>;
  children?: (answer: Answer<A>) => ComponentChildren;
}

export function JobView<A extends Ask>({ id, job, children }: Props<A>): VNode {
  return (
    <div id={id}>
      {job.status === "working" && (
        <p class="working">
          {t("Working…", "計算中…")}
          <button class="stop" onClick={job.stop}>
            {t("Stop", "中止")}
          </button>
        </p>
      )}
      {job.status === "stopped" && (
        <p class="working">
          {t("Stopped.", "中止しました。")}
          <button class="again" onClick={job.again}>
            {t("Start again", "もう一度")}
          </button>
        </p>
      )}
      {job.failure && <Fault>{job.failure.message}</Fault>}
      {job.answer !== null && children?.(job.answer)}
    </div>
  );
}
