// Chooses the evening that is shown.
import type { VNode } from "preact";
import { nameOf } from "../../parts/game-name.js";
import type { Evening } from "../../state/evenings.js";
import { t } from "../../words.js";
import { gamesWords } from "./figures.js";

interface Props {
  /** The latest first. */
  evenings: Evening[];
  place: number;
  onPick(evening: Evening): void;
}

function titleOf({ games, isDated }: Evening): string {
  const [first] = games;
  const when = isDated ? nameOf(first) : t("No date", "日付なし");
  return `${when} · ${gamesWords(games.length)}`;
}

export function EveningPicker({ evenings, place, onPick }: Props): VNode {
  const step = (id: string, label: string, sign: string, to: number) => (
    <button id={id} aria-label={label} disabled={!(to in evenings)} onClick={() => onPick(evenings[to])}>
      {sign}
    </button>
  );
  return (
    <div class="evening-picker">
      {step("earlier", t("The evening before", "前の回"), "‹", place + 1)}
      <select
        id="evenings"
        aria-label={t("Evening", "遊んだ日")}
        value={place}
        onChange={({ currentTarget }) => onPick(evenings[currentTarget.selectedIndex])}
      >
        {evenings.map((evening, own) => (
          <option key={evening.games[0].id} value={own}>
            {titleOf(evening)}
          </option>
        ))}
      </select>
      {step("later", t("The evening after", "次の回"), "›", place - 1)}
    </div>
  );
}
