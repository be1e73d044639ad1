// A box for the odds that each chest showed at the end of a game.
import type { VNode } from "preact";
import { t } from "../words.js";

interface Props {
  /** What is typed in each. */
  boxes: string[];
  onChange(boxes: string[]): void;
}

export function OddsShown({ boxes, onChange }: Props): VNode {
  const type = (place: number, text: string) => onChange(boxes.map((old, other) => (other === place ? text : old)));
  return (
    <fieldset id="odds-shown">
      <legend>{t("Odds shown at the end, from the left", "終了時の宝箱のオッズ（左から）")}</legend>
      <div class="toggles">
        {boxes.map((text, place) => (
          <input
            key={place}
            id={`odds-shown-${place + 1}`}
            aria-label={t(`Chest ${place + 1}`, `宝箱${place + 1}`)}
            value={text}
            inputMode="decimal"
            autocomplete="off"
            onInput={(event) => type(place, event.currentTarget.value)}
          />
        ))}
      </div>
    </fieldset>
  );
}
