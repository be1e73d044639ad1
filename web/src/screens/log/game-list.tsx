// The games, the latest first. A tap opens one to be mended.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Entry } from "../../engine/protocol.js";
import { EntryDialog } from "../../parts/entry-dialog.js";
import { nameOf } from "../../parts/game-name.js";
import { type Game, latestFirst, mend, remove, reversed } from "../../state/log.js";
import { commit, log } from "../../store/log.js";
import { toast } from "../../store/toast.js";
import { t } from "../../words.js";

const PAGE_OF_GAMES = 30;

export function GameList({ missed }: { missed: Set<string> }): VNode {
  const [shown, setShown] = useState(PAGE_OF_GAMES);
  const [mending, setMending] = useState<Game | null>(null);
  const games = latestFirst(log.value);
  return (
    <div id="games">
      {games.slice(0, shown).map((game) => (
        <button key={game.id} class="game" onClick={() => setMending(game)}>
          <small>
            <span>{nameOf(game)}</span>
            {missed.has(game.id) && <mark>{t("does not fit", "ルールに合わない")}</mark>}
          </small>
          <b>{game.entry.balls?.join("/") ?? withoutBalls(game.entry)}</b>
          <span>{describe(game.entry)}</span>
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

function withoutBalls({ crystals, colours }: Entry): string {
  if (crystals === null || colours === null) return t("balls not recorded", "入賞番号の記録なし");
  return t(`${crystals} crystals, ${colours} colours`, `クリスタル${crystals}個・${colours}色`);
}

function describe({ chests, raised, bet, win }: Entry): string {
  const listed = (chests: number[]) => chests.join(" ") || t("none", "なし");
  const parts = [
    chests && t("chests ", "宝箱 ") + listed(chests),
    raised && t("raised ", "オッズアップ ") + listed(raised),
    bet !== null && `${t("bet", "BET")} ${bet}`,
    win !== null && `${t("win", "WIN")} ${win}`,
  ];
  return parts.filter(Boolean).join(" · ") || t("no result recorded", "結果の記録なし");
}

function MendDialog({ game, onClose }: { game: Game; onClose(): void }): VNode {
  const save = (entry: Entry) => {
    onClose();
    if (commit(mend(game, entry))) toast(t("The game is in the log.", "記録しました。"));
  };
  const deleteGame = () => {
    const edit = remove(game);
    onClose();
    commit(edit);
    toast(t("The game is deleted.", "削除しました。"), {
      id: "restore",
      label: t("Undo", "元に戻す"),
      run: () => commit(reversed(edit)),
    });
  };
  return <EntryDialog entry={game.entry} onSave={save} onDelete={deleteGame} onClose={onClose} />;
}
