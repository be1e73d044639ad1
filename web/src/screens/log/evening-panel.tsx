// How an evening went: its medals, beside an ordinary machine and its own cards.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { askSurely } from "../../engine/engine.js";
import { Lane } from "../../engine/lane.js";
import type { Entry, Evening, Luck, Totals, Valued } from "../../engine/protocol.js";
import { useJob } from "../../engine/use-job.js";
import { Fault } from "../../parts/fault.js";
import { evenings } from "../../store/calendar.js";
import { isModelling, model } from "../../store/model.js";
import { t } from "../../words.js";
import { CourseChart } from "./course-chart.js";
import { EveningPicker } from "./evening-picker.js";
import { gamesWords, grouped, percent, signed } from "./figures.js";
import { Lasting } from "./lasting.js";
import { Steady } from "./steady.js";
import { valuing } from "./valuing.js";

const lane = new Lane();
export function EveningPanel({ isHeld }: { isHeld: boolean }): VNode {
  // An evening is known by a game of it, since its place changes with the log.
  const [picked, setPicked] = useState<string | null>(null);
  const found = evenings.value.findIndex(({ games }) => games.some(({ id }) => id === picked));
  const place = Math.max(found, 0);
  const { games } = evenings.value[place];
  return (
    <section>
      <EveningPicker evenings={evenings.value} place={place} onPick={({ games }) => setPicked(games[0].id)} />
      <Steady key={games[0].id} id="evening" isHeld={isHeld}>
        <Figures games={games.map(({ entry }) => entry)} />
      </Steady>
    </section>
  );
}

function Figures({ games }: { games: Entry[] }): VNode {
  const question = valuing(games);
  const { answer, failure } = useJob(lane, question && { ask: "evening", question });
  const hasCards = games.some(
    ({ card, crystals, colours }) => card !== null || (crystals !== null && colours !== null),
  );
  const takings = askSurely("takings", games);
  const figures = { games, takings, evening: answer, blank: answer || failure ? "–" : "…" };
  return (
    <div aria-busy={!answer && !failure}>
      <Medals {...figures} hasCards={hasCards} />
      {failure && <Fault>{t("These cards could not be valued.", "カードの期待値を計算できませんでした。")}</Fault>}
      {hasCards && <Rates {...figures} />}
      <p id="evening-notes" class="aside">
        {notesOn(figures).join(t(" ", ""))}
      </p>
      {hasCards && <Lasting games={games} mark={<Rough cards={answer?.cards} />} />}
    </div>
  );
}

interface Props {
  games: Entry[];
  takings: Totals;
  evening: Evening | null;
  /** What stands for a figure that has not come. */
  blank: string;
}

function Rough({ cards }: { cards?: (Valued | null)[] }): VNode | null {
  const isRough = cards?.some((card) => card && card.known !== "numbers");
  return isRough ? <small class="rough">{t("rough", "概算")}</small> : null;
}

function Medals({ games, takings, evening, blank, hasCards }: Props & { hasCards: boolean }): VNode {
  if (takings.games === 0) {
    return <p>{t("Record BET and WIN to see how your medals went.", "BET と WIN を記録すると、収支が出ます。")}</p>;
  }
  const { ordinary = null, valued = null, course = [], valued_course = [] } = evening?.reckoning ?? {};
  const staked = evening?.cards.filter((_, place) => games[place].bet !== null && games[place].win !== null);
  const ordinaryName = t("Ordinary machine", "ふつうの台");
  const cardsName = t("Cards' worth", "カードの期待値");
  const netOf = (luck: Luck | null) => (luck ? signed(luck.worth - luck.bet) : blank);
  return (
    <>
      <dl class="two-figures">
        <div>
          <dt>{t("Net medals", "収支（枚）")}</dt>
          <dd id="net" class="value">
            {signed(takings.net)}
          </dd>
          <dd class="detail">
            <span>BET {grouped(takings.bet)}</span> <span>WIN {grouped(takings.win)}</span>
          </dd>
        </div>
        <div>
          <dt>
            {hasCards ? cardsName : ordinaryName} <Rough cards={staked} />
          </dt>
          <dd id="evening-worth" class="value quiet">
            {netOf(hasCards ? valued : ordinary)}
          </dd>
          <dd class="detail">{t("on assumed rules", "仮定のルールでの収支")}</dd>
        </div>
      </dl>
      {valued?.games === takings.games ? (
        <CourseChart course={valued_course} beside={t("Worth", "期待値")} />
      ) : (
        <CourseChart course={course} beside={ordinary && ordinaryName} />
      )}
      {ordinary && (
        <p id="ordinary-luck" class="aside">
          {luckWords(t("On an ordinary machine of our model", "ふつうの台（このツールの試算）なら"), ordinary)}
        </p>
      )}
      {valued && (
        <p id="cards-luck" class="aside">
          {luckWords(t("On the cards noted", "記録したカードなら"), valued)}
        </p>
      )}
    </>
  );
}

function luckWords(on: string, { games, bet, net, low, high, result }: Luck): string {
  const side = {
    below: t("below usual luck", "よくある範囲より下です"),
    within: t("within luck", "運の範囲内です"),
    above: t("above usual luck", "よくある範囲より上です"),
  }[result];
  const [from, to] = [low, high].map((won) => signed(won - bet));
  return t(
    `${on}, ${signed(net)} in ${gamesWords(games)} is ${side} (9 times in 10: ${from} to ${to}).`,
    `${on}、${gamesWords(games)}で ${signed(net)} は${side}（10回に9回は ${from}～${to}）。`,
  );
}

function Rates({ evening, blank }: Props): VNode {
  const rate = evening?.payout_rate ?? null;
  const interval = evening?.interval?.map(percent).join(t("–", "～"));
  const ordinary = model.value ? percent(model.value.payout_rate) : isModelling.value ? "…" : "–";
  return (
    <>
      <h3>
        {t("Mean payout rate", "平均ペイアウト率")} <Rough cards={evening?.cards} />
      </h3>
      <dl class="two-figures">
        <div>
          <dt>{t("These cards", "この回のカード")}</dt>
          <dd id="mean-rate" class="value quiet">
            {rate === null ? blank : percent(rate)}
          </dd>
          <dd id="interval" class="detail">
            {interval ?? (rate === null ? blank : t("only one card", "まだ1枚だけ"))}
          </dd>
        </div>
        <div>
          <dt>{t("Ordinary machine", "ふつうの台")}</dt>
          <dd class="value quiet">{ordinary}</dd>
          <dd class="detail">{t("in our model", "このツールの試算")}</dd>
        </div>
      </dl>
      <p class="aside">
        {t(
          "The range is for this machine's mean (95%). The level rests on assumed rules, so over 100% does not mean profit. Past cards do not foretell the next.",
          "台の平均はたいていこの範囲（95%）。仮定のルールでの値なので、100%超でも勝てるとは限りません。次のカードの予想にもなりません。",
        )}
      </p>
    </>
  );
}

/** What the figures rest on, and what they leave out. */
function notesOn({ games, takings, evening }: Props): string[] {
  const cards = evening?.cards ?? [];
  const count = (known?: Valued["known"]) => cards.filter((card) => card?.known === known).length;
  const staked = takings.games;
  const note = (count: number, en: string, ja: string) =>
    count > 0 ? t(`${en}: ${gamesWords(count)}.`, `${gamesWords(count)}は${ja}。`) : [];
  return [
    note(count("counts"), "Rough, from counts alone", "個数だけからの概算です"),
    note(count("colours"), "Rough, from colours alone", "色だけからの概算です"),
    note(
      cards.some(Boolean) ? count(undefined) : 0,
      "Not valued, so not in the cards' worth",
      "期待値を出せず、カードの期待値に入っていません",
    ),
    note(
      staked > 0 ? games.length - staked : 0,
      "No BET or WIN, so not in the medals",
      " BET か WIN がなく、収支に入っていません",
    ),
  ].flat();
}
