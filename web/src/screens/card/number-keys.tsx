// The wheel's numbers, and what to do next.
import type { VNode } from "preact";
import { settings } from "../../engine/limits.js";
import type { Draft } from "../../engine/protocol.js";
import { missingNumbers, nextNumber, pickNumber } from "../../state/entering.js";
import { upTo } from "../../state/lists.js";
import { adjust, desk, hand } from "../../store/desk.js";
import { t } from "../../words.js";

/** `draft` is null for a card that the engine cannot take yet. */
interface Props {
  draft: Draft | null;
}

export function NumberKeys({ draft }: Props): VNode {
  const { pockets } = settings.value;
  const missing = missingNumbers(hand.value, pockets);
  const next = desk.value.tool === "numbers" ? nextNumber(desk.value, pockets) : null;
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
          onClick={() => adjust((desk) => pickNumber(desk, number))}
        >
          {number}
        </button>
      ))}
    </div>
  );
}

export function Hint({ draft }: Props): VNode {
  return (
    <p id="hint" aria-live="polite">
      {advice(draft)}
    </p>
  );
}

function advice(draft: Draft | null): string {
  const MOST_LISTED = 4;
  const { pockets } = settings.value;
  const next = nextNumber(desk.value, pockets);
  const doubled = draft?.doubled.join(", ");
  if (desk.value.tool !== "numbers")
    return t("Pick a colour and drag over its cells.", "色を選んで、マスをなぞります。");
  if (doubled) return t(`Doubled: ${doubled}. Tap the wrong one.`, `${doubled} が重複しています。違うほうをタップ。`);
  if (next === null && draft?.bare.length)
    return t("A striped crystal has no number.", "斜線のクリスタルに番号がありません。");
  if (next === null) return t("Done. Tap a number to move it.", "入力完了。番号はタップして置き直せます。");
  const others = missingNumbers(hand.value, pockets).filter((number) => number !== next);
  const rest = others.length > MOST_LISTED ? t(`${others.length} more`, `ほか${others.length}個`) : others.join(", ");
  return t(`Tap the cell of ${next}.`, `${next}番のマスをタップ。`) + (rest && t(` Then: ${rest}.`, `残り: ${rest}`));
}
