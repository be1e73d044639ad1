// What to do next, and any offer that goes with it.
import type { VNode } from "preact";
import { limits, settings } from "../../engine/limits.js";
import type { CardSoFar } from "../../engine/protocol.js";
import { type Desk, type Shift, chooseStep, stepOf } from "../../state/entering.js";
import { hasNumbers, unknowns, unpainted } from "../../state/hand.js";
import { type Doubt, doubtOf, vouchFor } from "../../state/known.js";
import { acceptShift, nameLatest, nextNumber, ringedNumber } from "../../state/numbering.js";
import { adjust, desk, draft, hand, inHand, known, moment } from "../../store/desk.js";
import { edit, renumber } from "../../store/entering.js";
import { picture } from "../../store/picture.js";
import { t } from "../../words.js";

interface Advice {
  words: string;
  offer?: { id: string; label: string; run(): void };
}

export function Hint(): VNode {
  const { words, offer } = advice();
  return (
    <div id="hint">
      <p aria-live="polite">{words}</p>
      {offer && (
        <button id={offer.id} onClick={offer.run}>
          {offer.label}
        </button>
      )}
    </div>
  );
}

function advice(): Advice {
  const step = stepOf(desk.value);
  const reply = draft.value;
  if (step === "counts") return { words: onCounts() };
  if (!reply && step === "numbers") return { words: t("Paint the colours first.", "先に色を塗ってください") };
  if (!reply) return { words: t("Pick a colour and drag over its cells.", "色を選んで、マスをなぞります") };
  if ("error" in reply) return { words: reply.error.message };
  if (desk.value.shift) return onShift(desk.value.shift);
  const doubt = doubtOf(hand.value, reply.ok, limits.value);
  if (doubt) return onDoubt(doubt, reply.ok);
  if (desk.value.lastTap === "picked") return onPick(desk.value);
  if (hand.value.isPainting) return onPainting();
  const words = step === "colours" ? t("Drag to mend a colour.", "なぞって色を直せます") : onNumbers(reply.ok);
  return { words: onMiscount(reply.ok) ?? words };
}

function onCounts(): string {
  if (moment.value)
    return t("Counted from the colours. New starts the next card.", "色から数えました。次は「新規」から");
  if (known.value) return t("Play now, or add the colours to know more.", "このままゲームへ。色を塗ればもっと正確に");
  return t("Two taps give a first verdict.", "2タップで目安が出ます");
}

function onPainting(): Advice {
  const run = () => adjust((desk) => chooseStep(desk, "numbers"));
  const offer = { id: "painted", label: t("Done", "塗り終わった"), run };
  return { words: t("Paint the rest, then tap Done.", "残りも塗ってください"), offer };
}

function onDoubt(doubt: Doubt, { crystals, colours }: CardSoFar): Advice {
  const run = () =>
    edit(
      "paint",
      inHand((hand) => vouchFor(hand, "colours")),
    );
  const offer = { id: "insist", label: t("Value anyway", "このまま計算"), run };
  if (doubt === "odd") {
    const words = t(
      "The marked crystals have odd sizes. Mend their colours.",
      "点線のクリスタルの大きさが不自然です。色を確認",
    );
    return { words, offer };
  }
  if (doubt === "unreal") {
    const words = t(
      `Crystals: ${crystals}, colours: ${colours}. Not like a real card yet.`,
      `クリスタル${crystals}個・${colours}色。まだ途中では？`,
    );
    return { words, offer };
  }
  const left = unpainted(hand.value);
  if (hand.value.pictured)
    return {
      words: t(
        `Doubtful cells: ${left}. Paint each one marked “?”.`,
        `読めないマスが${left}個。色を選んで「?」をタップ`,
      ),
    };
  const words = t(`Cells to paint: ${left}`, `塗っていないマスがあと${left}個`);
  return stepOf(desk.value) === "numbers" ? { words, offer } : { words };
}

/** It is said once, before the numbers, since it may as well be the count that was wrong. */
function onMiscount({ crystals }: CardSoFar): string | null {
  const counted = desk.value.miscounted;
  if (counted === null || counted === crystals || hasNumbers(hand.value)) return null;
  return t(
    `You counted ${counted} crystals and painted ${crystals}. Check the colours.`,
    `数えたのは${counted}個、塗ったのは${crystals}個です。色を確認`,
  );
}

function onShift({ first, last, by }: Shift): Advice {
  const run = (from: number, to: number) => (from === to ? `${from}` : t(`${from}–${to}`, `${from}〜${to}`));
  const move = `${run(first, last)} → ${run(first + by, last + by)}`;
  const words =
    by > 0 ? t(`Skipped ${first}?`, `${first}番を飛ばした？`) : t("One tap too many?", "1回多くタップした？");
  const label = t(`Shift ${move}`, `${move} にずらす`);
  return { words, offer: { id: "shift", label, run: () => renumber(acceptShift) } };
}

function onPick({ cursor, latest }: Desk): Advice {
  const words = t(`Tap the cell of ${cursor}.`, `${cursor}番のマスをタップ`);
  const label = t(`The last cell is ${cursor}`, `さっきのマスが${cursor}番`);
  const run = () => renumber((desk) => nameLatest(desk, settings.value.pockets));
  return latest ? { words, offer: { id: "name-latest", label, run } } : { words };
}

function onNumbers({ doubled, missing, bare }: CardSoFar): string {
  const { ring, lastTap } = desk.value;
  const next = nextNumber(desk.value, settings.value.pockets);
  const ringed = ringedNumber(desk.value);
  const left = missing.length;
  const unknown = unknowns(hand.value);
  if (ring && (ringed <= 0 || (left > 0 && next === null)))
    return t("Tap this cell's number.", "このマスの番号をタップ");
  if (ring && left > 0)
    return t(
      `Not ${ringed}? Tap its key. Else tap the cell of ${next}.`,
      `${ringed}番でなければ番号キー。次は${next}番のマス`,
    );
  if (lastTap === "ringed")
    return t(`Tap the right number, or the cell of ${ringed}.`, `正しい番号か、${ringed}番のマスをタップ`);
  if (ring)
    return t(
      `Is the last cell really ${ringed}? If not, tap its key.`,
      `最後のマスは${ringed}番？ 違えば番号キーをタップ`,
    );
  if (doubled.length > 0) {
    const listed = doubled.join(", ");
    return t(`Doubled: ${listed}. Tap the wrong one.`, `${listed}番が重複しています。違うほうをタップ`);
  }
  if (unknown > left) return t("One “?” too many. Tap it, then Erase.", "「?」が多すぎます。タップして「消す」");
  if (unknown > 0 && unknown === left)
    return t("To follow the balls, tap each “?” and its number.", "ボールを追うには「?」をタップして番号を入力");
  if (left > 0) return t(`Tap the cell of ${next} (${left} to go).`, `${next}番のマスをタップ（あと${left}個）`);
  if (bare.length > 0) return t("A striped crystal has no number.", "斜線のクリスタルに番号がありません");
  if (picture.value)
    return t("Compare it with the picture. Tap a cell to mend it.", "画像と見比べてください。マスをタップで直せます");
  return t("Done. Tap a cell to mend its number.", "入力完了。マスをタップすると直せます");
}
