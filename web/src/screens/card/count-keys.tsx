// The first step: how many crystals, and how many colours.
import type { VNode } from "preact";
import { answerOf } from "../../engine/engine.js";
import { limits } from "../../engine/limits.js";
import { count } from "../../state/entering.js";
import type { Counts } from "../../state/hand.js";
import { allows } from "../../state/known.js";
import { upTo } from "../../state/lists.js";
import { act, draft, hand, moment } from "../../store/desk.js";
import { t } from "../../words.js";

export function CountKeys(): VNode {
  const { crystal_counts, colour_counts } = limits.value;
  const painted = moment.value && answerOf(draft.value);
  const counts = painted ?? hand.value.counts;
  const keyOf = (what: keyof Counts, value: number, face: VNode) => (
    <button
      key={value}
      id={`${what}-${value}`}
      aria-pressed={counts[what] === value}
      disabled={painted !== null || !allows(hand.value, answerOf(draft.value), what, value)}
      onClick={() => act("count", (desk) => count(desk, what, value))}
    >
      {face}
    </button>
  );
  return (
    <div id="counts">
      <h2 id="crystals-title">
        {t("How many crystals?", "クリスタルは何個？")}
        <small>{t("Each is a patch of one colour", "同じ色のひとかたまりで1個")}</small>
      </h2>
      <div role="group" aria-labelledby="crystals-title">
        {crystal_counts.map((crystals) => keyOf("crystals", crystals, <b>{crystals}</b>))}
      </div>
      <h2 id="colours-title">{t("How many colours?", "色の数は？")}</h2>
      <div role="group" aria-labelledby="colours-title">
        {colour_counts.map((colours) => keyOf("colours", colours, <Swatches colours={colours} />))}
      </div>
    </div>
  );
}

function Swatches({ colours }: { colours: number }): VNode {
  return (
    <>
      <b>{t(`${colours}`, `${colours}色`)}</b>
      <span class="swatches">
        {upTo(colours).map((colour) => (
          <i key={colour} class={`c${colour}`} />
        ))}
      </span>
    </>
  );
}
