// The games, the latest first. A tap opens one to be mended.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Lane } from "../../engine/lane.js";
import type { Entry, Known, Valued } from "../../engine/protocol.js";
import { useJob } from "../../engine/use-job.js";
import { EntryDialog } from "../../parts/entry-dialog.js";
import { nameOf } from "../../parts/game-name.js";
import { hasWheelNumbers } from "../../engine/layouts.js";
import { type Game, mend, remove } from "../../state/log.js";
import { takeOut } from "../../store/arrival.js";
import { latestGames } from "../../store/calendar.js";
import { commit } from "../../store/log.js";
import { mending as typings, typeMend } from "../../store/mending.js";
import { toast, toastUndo } from "../../store/toast.js";
import { t } from "../../words.js";
import { percent } from "./figures.js";
import { valuing } from "./valuing.js";

const PAGE_OF_GAMES = 30;
const lane = new Lane();

export function GameList({ missed }: { missed: Set<string> }): VNode {
  const [shown, setShown] = useState(PAGE_OF_GAMES);
  const [mending, setMending] = useState<Game | null>(null);
  const games = latestGames.value;
  const listed = games.slice(0, shown);
  // With no bets, the engine only values the cards.
  const question = valuing(listed.map(({ entry }) => ({ ...entry, bet: null })));
  const cards = useJob(lane, question && { ask: "evening", question }).answer?.cards;
  return (
    <div id="games">
      {listed.map((game, place) => (
        <button key={game.id} class="game" onClick={() => setMending(game)}>
          <small>
            <span>{nameOf(game)}</span>
            {missed.has(game.id) && <mark>{t("does not fit", "ルールに合わない")}</mark>}
          </small>
          <b>{titleOf(game.entry)}</b>
          <span>{describe(game.entry)}</span>
          <CardWorth card={cards?.[place] ?? null} />
        </button>
      ))}
      {shown < games.length && (
        <button id="older" onClick={() => setShown(shown + PAGE_OF_GAMES)}>
          {t("Older games", "もっと見る")}
        </button>
      )}
      {mending && <MendDialog game={mending} onClose={() => setMending(null)} />}
    </div>
  );
}

function CardWorth({ card }: { card: Valued | null }): VNode {
  const steps: Record<Known, string> = {
    counts: t("counts only", "個数だけ"),
    colours: t("colours only", "色だけ"),
    numbers: t("full card", "番号まで"),
  };
  return (
    <div class="card-worth">
      {card && (
        <>
          <b>{(card.known === "numbers" ? "" : t("~", "約")) + percent(card.payout_rate)}</b>
          <span>{steps[card.known]}</span>
        </>
      )}
    </div>
  );
}

function titleOf(entry: Entry): string {
  const { balls, crystals, colours } = entry;
  if (balls) return hasWheelNumbers(entry) ? balls.join("/") : t("followed by colour", "色だけで記録");
  if (crystals === null || colours === null) return t("balls not recorded", "入賞番号の記録なし");
  return t(`${crystals} crystals, ${colours} colours`, `クリスタル${crystals}個・${colours}色`);
}

function describe({ chests, raised, bet, win }: Entry): string {
  const listed = (chests: number[]) => chests.map((chest) => chest || "?").join(" ") || t("none", "なし");
  const parts = [
    chests && t("chests ", "宝箱 ") + listed(chests),
    raised && t("raised ", "オッズアップ ") + listed(raised),
    bet !== null && `BET ${bet}`,
    win !== null && `WIN ${win}`,
  ];
  return parts.filter(Boolean).join(" · ") || t("no result recorded", "結果の記録なし");
}

function MendDialog({ game, onClose }: { game: Game; onClose(): void }): VNode {
  const end = () => {
    onClose();
    typeMend(game.id, null);
  };
  const save = (entry: Entry) => {
    end();
    if (commit(mend(game, entry))) toast(t("The game is in the log.", "記録しました。"));
  };
  const deleteGame = () => {
    end();
    toastUndo("restore", t("The game is deleted.", "削除しました。"), takeOut(remove(game)));
  };
  return (
    <EntryDialog
      entry={game.entry}
      typed={typings.value[game.id] ?? {}}
      onType={(changes) => typeMend(game.id, changes)}
      onSave={save}
      onDelete={deleteGame}
      onCancel={end}
      onClose={onClose}
    />
  );
}
