// How long the medals in hand are likely to last on an evening's cards.
import { type Signal, signal } from "@preact/signals";
import type { VNode } from "preact";
import { answerOf, ask } from "../../engine/engine.js";
import { Lane } from "../../engine/lane.js";
import type { Entry, Lasting as Answer } from "../../engine/protocol.js";
import { useJob } from "../../engine/use-job.js";
import { preferences } from "../../store/preferences.js";
import { t } from "../../words.js";
import { chance, gamesWords } from "./figures.js";
import { valuing } from "./valuing.js";

const lane = new Lane();

// What is typed outlasts a change of screen.
const typedMedals = signal("");
const typedBet = signal("");

export function Lasting({ games, mark }: { games: Entry[]; mark: VNode }): VNode {
  const usualBet = games.flatMap(({ bet }) => bet ?? []).at(-1) ?? preferences.value.bet;
  const replies = [ask("read_medals", typedMedals.value), ask("read_bet", typedBet.value)];
  const [refusal] = replies.flatMap((reply) => ("error" in reply ? reply.error.message : []));
  const medals = answerOf(replies[0]);
  const bet = answerOf(replies[1]) ?? usualBet;
  const evening = valuing(games);
  const canAsk = !refusal && medals && bet && medals >= bet && evening;
  const job = useJob(lane, canAsk ? { ask: "lasting", question: { evening, medals, bet } } : null);

  const words = () => {
    if (refusal) return refusal;
    if (!medals || !bet) return t("Type your medals and your bet.", "手持ちの枚数と BET を入れてください。");
    if (medals < bet) return t("That is not enough for one bet.", "1回の BET に足りません。");
    if (job.status !== "done") return t("Working…", "計算中…");
    return job.answer ? lastingWords(job.answer) : t("That cannot be worked out.", "この条件では計算できません。");
  };
  return (
    <>
      <h3>
        {t("How long will medals last?", "メダルはどのくらいもつ？")} {mark}
      </h3>
      <div class="two-figures">
        <Count id="medals" label={t("Medals in hand", "手持ちの枚数")} typed={typedMedals} />
        <Count id="lasting-bet" label="BET" typed={typedBet} usual={usualBet} />
      </div>
      <p id="lasting" class={refusal ? "caveat" : undefined} aria-live="polite">
        {words()}
      </p>
    </>
  );
}

function lastingWords({ games, broke, one_in_two, one_in_four, one_in_twenty }: Answer): string {
  const by = (count: number | null, en: string, ja: string) =>
    count === null
      ? []
      : t(`${en}, they are gone within ${gamesWords(count)}.`, `${ja}は${count}ゲーム以内に尽きます。`);
  const [likeliest] = [
    by(one_in_two, "Half the time", "2回に1回"),
    by(one_in_four, "One time in 4", "4回に1回"),
    by(one_in_twenty, "One time in 20", "20回に1回"),
  ].flat();
  const overall = t(
    `On such cards, the chance of running out within ${games} games is ${chance(broke)}.`,
    `同じようなカードが続いた場合、${games}ゲーム以内に尽きる確率は${chance(broke)}です。`,
  );
  return [overall, likeliest ?? []].flat().join(t(" ", ""));
}

interface CountProps {
  id: string;
  label: string;
  typed: Signal<string>;
  /** What a blank means. */
  usual?: number | null;
}

function Count({ id, label, typed, usual }: CountProps): VNode {
  return (
    <label>
      {label}
      <input
        id={id}
        inputMode="numeric"
        autocomplete="off"
        value={typed.value}
        placeholder={String(usual ?? "")}
        onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
      />
    </label>
  );
}
