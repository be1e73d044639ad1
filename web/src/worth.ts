// The headline that both the card and the game have.
import { fill, h } from "./dom.js";
import { Lane } from "./engine.js";
import type { Odds, Question } from "./protocol.js";
import { messageOf, t } from "./words.js";

export interface Figure {
  label: string;
  value: string;
  detail?: string | null;
}

const lane = new Lane();

export class Headline {
  readonly element = h("div", { className: "headline" });
  private readonly figures = h("dl", { ariaLive: "polite" });
  private readonly basis = h("p", { className: "basis" });

  constructor(id: string) {
    this.element.id = id;
    fill(this.element, this.figures, this.basis);
  }

  /** Words in place of figures. */
  say(message: string): void {
    lane.cancel();
    this.element.ariaBusy = "false";
    delete this.element.dataset.payoutRate;
    fill(this.figures, h("dd", { className: "words" }, message));
    this.basis.textContent = t("Rests on assumed rules.", "前提: 一部のルールは仮定");
  }

  /** Until the answer comes, it shows those `foretold`, or else dims the old figures. Gives null if none does. */
  async work(question: Question<"odds">, main: (odds: Odds) => Figure, foretold?: Odds): Promise<Odds | null> {
    if (foretold) this.show(foretold, main(foretold));
    this.element.classList.toggle("foretold", Boolean(foretold));
    this.element.ariaBusy = "true";
    try {
      const odds = await lane.ask("odds", question);
      if (odds) this.show(odds, main(odds));
      return odds;
    } catch (error) {
      this.say(messageOf(error));
      return null;
    }
  }

  private show(odds: Odds, main: Figure): void {
    const figure = ({ label, value, detail }: Figure) =>
      h(
        "div",
        {},
        h("dt", {}, label),
        h("dd", {}, h("b", {}, (odds.estimate ? "≈" : "") + value), detail && h("small", {}, detail)),
      );
    fill(
      this.figures,
      figure(main),
      figure({ label: t("Full clear", "全消し率"), value: odds.clear, detail: odds.often }),
    );
    fill(this.basis, ...[odds.estimate, odds.caveats].map((warning) => warning && h("mark", {}, warning)), odds.basis);
    Object.assign(this.element.dataset, { payoutRate: odds.payout_rate, fullClear: odds.full_clear });
    this.element.ariaBusy = "false";
  }

  leave(): void {
    lane.cancel();
  }
}
