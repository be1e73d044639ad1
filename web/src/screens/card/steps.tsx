// The three steps of entering a card, and undo.
import type { VNode } from "preact";
import type { Known } from "../../engine/protocol.js";
import { chooseStep, stepOf } from "../../state/entering.js";
import { adjust, desk, known, lastStep, undo } from "../../store/desk.js";
import { t } from "../../words.js";

const STEPS: Known[] = ["counts", "colours", "numbers"];

export function Steps(): VNode {
  const names = { counts: t("Counts", "個数"), colours: t("Colours", "色"), numbers: t("Numbers", "番号") };
  const stepsDone = known.value ? STEPS.indexOf(known.value) + 1 : 0;
  return (
    <div id="steps">
      {STEPS.map((step, place) => (
        <button
          key={step}
          id={`step-${step}`}
          aria-current={step === stepOf(desk.value) ? "step" : undefined}
          onClick={() => adjust((desk) => chooseStep(desk, step))}
        >
          <i>{place < stepsDone ? "✓" : "①②③"[place]}</i>
          {names[step]}
        </button>
      ))}
      <button id="undo" disabled={!lastStep.value} onClick={undo}>
        {t("Undo", "戻す")}
      </button>
    </div>
  );
}
