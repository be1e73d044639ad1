// What to tap, what has just happened, or the question which chest an odds-up raised.
import type { VNode } from "preact";
import type { Moment, Played } from "../../engine/protocol.js";
import { shieldFinger } from "../../parts/shield.js";
import { type Asked, UNSEEN, askedAbout, isFresh } from "../../state/game.js";
import { sum, upTo } from "../../state/lists.js";
import { hand } from "../../store/desk.js";
import { pick } from "../../store/game.js";
import { t } from "../../words.js";
import { colourName } from "../card/colours.js";

interface Props {
  moment: Moment;
  played: Played;
  /** Whether the player is giving the balls that came after a full clear. */
  isAddingRest: boolean;
}

export function Caption({ moment, played, isAddingRest }: Props): VNode {
  const asked = askedAbout(moment, played);
  const words = isAddingRest
    ? t("Tap the balls that came after the full clear.", "全消しのあとに入ったボールの番号をタップ。")
    : story(moment, played);
  return (
    <div id="caption" aria-live="polite">
      {asked ? <Picking {...asked} /> : <p>{words}</p>}
    </div>
  );
}

function Picking({ earned: { colour, size }, place, among }: Asked): VNode {
  const which = among > 1 ? ` ${place}/${among}` : "";
  const answer = (chest: number) => {
    pick(chest);
    shieldFinger();
  };
  return (
    <div id="picking">
      <span>
        {t(
          `Odds-up${which}, ${colourName(colour)}, ${size} cells: which chest?`,
          `オッズアップ${which}（${colourName(colour)}${size}マス）はどの宝箱？`,
        )}
      </span>
      {[...upTo(hand.value.colours[0].length), UNSEEN].map((chest) => (
        <button key={chest} id={`raised-${chest}`} onClick={() => answer(chest)}>
          {chest || "?"}
        </button>
      ))}
    </div>
  );
}

/** Each is short enough for the caption's fixed height. The board shows the rest. */
function story({ balls, raised }: Moment, played: Played): string {
  const { frames, lottas, picks, odds_ups, stand_ins } = played;
  const last = frames[frames.length - 1];
  const odd = raised.find(
    (chest, index) => chest !== UNSEEN && picks[index] === null && isFresh(odds_ups[index], played),
  );
  const begun = balls.length - sum(lottas.slice(0, last.lotta));
  if (odd)
    return t(
      `Our rules say that chest ${odd} cannot be raised now. Please record this game: it helps to correct them.`,
      `今のルールでは、宝箱${odd}はオッズアップしないはずです。ルールの見直しに役立つので、ぜひ記録してください。`,
    );
  if (played.is_full_clear) return t("Full clear! The game is over.", "全消し！ ゲーム終了です。");
  if (balls.length === 0 && stand_ins)
    return t("For each ball, tap the crystal that it hit.", "ボールが入るたびに、HITしたクリスタルをタップ。");
  if (balls.length === 0)
    return t(
      "Tap each ball as it lands. Hope for the gold numbers.",
      "入ったボールの番号をタップ。金色は来てほしい番号です。",
    );
  if (begun > 0) {
    const left = lottas[last.lotta] - begun;
    const again = stand_ins
      ? t(" If one is hit again, tap it again.", "同じクリスタルにHITしたら、もう一度タップ。")
      : "";
    return t(`Hit groups go after ${left} more.`, `あと${left}球で、HITしたグループが消えます。`) + again;
  }
  const won =
    last.won.length > 0
      ? t(`Chests won: ${last.won.join(", ")}.`, `獲得した宝箱: ${last.won.join("・")}`)
      : t("No chest is won.", "獲得した宝箱: なし");
  if (played.is_over) return t("The game is over. ", "ゲーム終了。") + won;
  const isHit = frames.some(({ lotta, phase }) => lotta === last.lotta && phase === "hit");
  return (isHit ? t("Hit! ", "HIT！ ") : t("A miss. ", "ハズレ。")) + won;
}
