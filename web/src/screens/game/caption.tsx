// What has just happened, or the question which chest an odds-up raised.
import type { VNode } from "preact";
import type { Moment, Played } from "../../engine/protocol.js";
import { sum, upTo } from "../../state/lists.js";
import { hand } from "../../store/desk.js";
import { pick } from "../../store/game.js";
import { t } from "../../words.js";

interface Props {
  moment: Moment;
  played: Played;
}

export function Caption({ moment, played }: Props): VNode {
  const waiting = played.picks.length - moment.raised.length;
  return (
    <div id="caption" aria-live="polite">
      {waiting > 0 ? <Picking waiting={waiting} /> : <p>{story(moment, played)}</p>}
    </div>
  );
}

function Picking({ waiting }: { waiting: number }): VNode {
  return (
    <div id="picking">
      <span>{t("Odds-up on", "オッズアップ") + (waiting > 1 ? ` ×${waiting}` : "")}</span>
      {[...upTo(hand.value.colours[0].length), 0].map((chest) => (
        <button key={chest} id={`raised-${chest}`} onClick={() => pick(chest)}>
          {chest || "?"}
        </button>
      ))}
    </div>
  );
}

function story({ balls, raised }: Moment, { frames, lottas, picks }: Played): string {
  const last = frames[frames.length - 1];
  const odd = raised.find((chest, index) => chest !== 0 && picks[index] === null);
  const begun = balls.length - sum(lottas.slice(0, last.lotta));
  if (odd)
    return t(
      `These rules cannot raise chest ${odd}. Log this game: it tells.`,
      `今のルールでは宝箱${odd}は対象外です。貴重な記録なので保存してください。`,
    );
  if (balls.length === 0)
    return t(
      "Tap each ball as it lands. Gold numbers are the ones to hope for.",
      "入ったボールの番号をタップ。金色が来てほしい番号です。",
    );
  if (begun > 0) {
    const left = lottas[last.lotta] - begun;
    return t(`Hit groups go after ${left} more.`, `あと${left}球で、HITしたグループが消えます。`);
  }
  const hit = frames.find(({ lotta, phase }) => lotta === last.lotta && phase === "hit");
  return hit ? `${hit.caption} ${last.won.length > hit.won.length ? last.caption : ""}` : last.caption;
}
