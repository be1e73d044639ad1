// Buttons for a list of chests, which may also be empty or not recorded.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { UNSEEN } from "../state/game.js";
import { upTo } from "../state/lists.js";
import { t } from "../words.js";

interface Props {
  id: string;
  legend: string;
  width: number;
  /** Null is "not recorded". */
  chests: number[] | null;
  /** Whether a chest may be listed twice, or as not seen. */
  repeats?: boolean;
  onChange(chests: number[] | null): void;
}

export function ChestPicker({ id, legend, width, chests, repeats, onChange }: Props): VNode {
  const listed = chests ?? [];
  const isNone = chests?.length === 0;
  const [isAgain, setAgain] = useState(false);
  const tap = (chest: number) => {
    const place = isAgain ? -1 : listed.indexOf(chest);
    const next = place >= 0 ? listed.filter((_, other) => other !== place) : [...listed, chest].sort((a, b) => a - b);
    setAgain(false);
    onChange(next.length > 0 ? next : null);
  };
  return (
    <fieldset>
      <legend>
        {legend}
        <output>
          {isNone
            ? t("none", "なし")
            : listed.map((chest) => chest || "?").join(", ") || t("not recorded", "記録しない")}
        </output>
      </legend>
      <div class="toggles">
        {upTo(width).map((chest) => (
          <button key={chest} id={`${id}-${chest}`} aria-pressed={listed.includes(chest)} onClick={() => tap(chest)}>
            {chest}
          </button>
        ))}
        {repeats && (
          <button
            id={`${id}-unseen`}
            aria-label={t("Not seen", "見逃した")}
            aria-pressed={listed.includes(UNSEEN)}
            onClick={() => tap(UNSEEN)}
          >
            ?
          </button>
        )}
        <button id={`${id}-none`} aria-pressed={isNone} onClick={() => onChange(isNone ? null : [])}>
          {t("None", "なし")}
        </button>
        {repeats && (
          <button
            id={`${id}-again`}
            aria-pressed={isAgain}
            disabled={listed.length === 0}
            onClick={() => setAgain(!isAgain)}
          >
            {t("Again", "2回目")}
          </button>
        )}
      </div>
    </fieldset>
  );
}
