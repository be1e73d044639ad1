// The wheel's numbers.
import type { VNode } from "preact";
import { settings } from "../../engine/limits.js";
import type { CardSoFar } from "../../engine/protocol.js";
import { missingNumbers } from "../../state/hand.js";
import { upTo } from "../../state/lists.js";
import { nextNumber, removeNumber, ringedNumber, tapKey } from "../../state/numbering.js";
import { desk, hand } from "../../store/desk.js";
import { renumber } from "../../store/entering.js";
import { t } from "../../words.js";

/** `draft` is null for a card that the engine cannot take yet. */
export function NumberKeys({ draft }: { draft: CardSoFar | null }): VNode {
  const { pockets } = settings.value;
  const missing = missingNumbers(hand.value, pockets);
  const next = nextNumber(desk.value, pockets);
  const state = (number: number) => {
    if (draft?.doubled.includes(number)) return "doubled";
    return missing.includes(number) ? "missing" : "placed";
  };
  return (
    <div id="numbers" class="keys">
      {upTo(pockets).map((number) => (
        <button
          key={number}
          id={`number-${number}`}
          class={state(number)}
          aria-pressed={number === next}
          onClick={() => renumber((desk) => tapKey(desk, number, pockets))}
        >
          {number}
        </button>
      ))}
      <button
        id="remove-number"
        disabled={ringedNumber(desk.value) === 0}
        onClick={() => renumber((desk) => removeNumber(desk, pockets))}
      >
        {t("Erase", "消す")}
      </button>
    </div>
  );
}
