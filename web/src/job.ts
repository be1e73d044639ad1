// Long work, shown where its answer will stand, with a way to stop it.
import { type Child, button, fill, h } from "./dom.js";
import { Lane } from "./engine.js";
import type { Answer, Ask, Question } from "./protocol.js";
import { messageOf, t } from "./words.js";

export class Job {
  readonly element: HTMLElement;

  constructor(
    id: string,
    private readonly lane: Lane,
  ) {
    this.element = h("div", { id });
  }

  async run<A extends Ask>(
    ask: A,
    question: Question<A>,
    show: (answer: Answer<A>) => Child[],
    file?: Uint8Array,
  ): Promise<void> {
    const stop = () => {
      this.lane.cancel();
      const again = button("", t("Start again", "もう一度"), () => void this.run(ask, question, show, file), "again");
      fill(this.element, h("p", { className: "working" }, t("Stopped.", "中止しました。"), again));
    };
    fill(
      this.element,
      h("p", { className: "working" }, t("Working…", "計算中…"), button("", t("Stop", "中止"), stop, "stop")),
    );
    try {
      const answer = await this.lane.ask(ask, question, file);
      if (answer !== null) fill(this.element, ...show(answer));
    } catch (error) {
      fill(this.element, fault(error));
    }
  }

  clear(): void {
    this.lane.cancel();
    fill(this.element);
  }
}

export function fault(error: unknown): HTMLElement {
  return h("p", { className: "caveat fault", role: "alert" }, messageOf(error));
}
