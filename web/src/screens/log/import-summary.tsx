// What the last import did, with the games that it left for the player to settle.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ClashDialog } from "../../parts/clash-dialog.js";
import { shieldFinger } from "../../parts/shield.js";
import type { Clash } from "../../state/arrival.js";
import { type Import, choose, settleAlike, undoImport } from "../../store/arrival.js";
import { t } from "../../words.js";

const MOST_NOTES = 5;

export function ImportSummary({ edit, known, alike, clashes, notes }: Import): VNode {
  const [isChoosing, setChoosing] = useState(false);
  const added = edit.changes.filter(({ before }) => !before).length;
  const changed = edit.changes.length - added;
  const unshown = notes.length - MOST_NOTES;
  return (
    <div id="imported">
      <p>
        {t(`Games added: ${added}. Already here: ${known}.`, `${added}ゲームを追加しました（記録済み ${known}）。`)}
        {changed > 0 && t(` Changed: ${changed}.`, `${changed}ゲームを書き換えました。`)}
      </p>
      {alike.length > 0 && <AlikeQuestion count={alike.length} />}
      {clashes.length > 0 && (
        <p>
          <mark>
            {t(
              `Games that differ from the log's: ${clashes.length}. The log's stand until you choose.`,
              `今の記録と内容のちがうゲームが${clashes.length}件あります。選ぶまでは今の記録のままです。`,
            )}
          </mark>
        </p>
      )}
      {notes.slice(0, MOST_NOTES).map((note) => (
        <p key={note} class="aside">
          {note}
        </p>
      ))}
      {unshown > 0 && <p class="aside">{t(`More notes: ${unshown}.`, `注意がほかに${unshown}件あります。`)}</p>}
      <div class="actions">
        {clashes.length > 0 && (
          <button id="choose" class="primary" onClick={() => setChoosing(true)}>
            {t("Compare and choose", "見くらべて選ぶ")}
          </button>
        )}
        {edit.changes.length > 0 && (
          <button id="undo-import" onClick={undoImport}>
            {t("Undo the import", "読み込みを取り消す")}
          </button>
        )}
      </div>
      {isChoosing && clashes.length > 0 && <Chooser clashes={clashes} onClose={() => setChoosing(false)} />}
    </div>
  );
}

function AlikeQuestion({ count }: { count: number }): VNode {
  return (
    <div id="alike">
      <p>
        <mark>
          {t(
            `Rows that equal logged games in time and contents: ${count}. They are not counted until you answer.`,
            `日時も内容も今の記録と同じ行が${count}件あります。選ぶまでは数えません。`,
          )}
        </mark>
      </p>
      <div class="actions" onClick={shieldFinger}>
        <button id="alike-same" onClick={() => settleAlike(false)}>
          {t("They are the same games", "同じゲーム（追加しない）")}
        </button>
        <button id="alike-different" onClick={() => settleAlike(true)}>
          {t("They are different games", "別のゲームとして追加")}
        </button>
      </div>
    </div>
  );
}

function Chooser({ clashes, onClose }: { clashes: Clash[]; onClose(): void }): VNode {
  const [isForAll, setForAll] = useState(false);
  const [first] = clashes;
  // Those that share only their time are likelier to be two games, so they are settled apart.
  const alike = clashes.filter(({ isSure }) => isSure === first.isSure);
  const others = alike.length - 1;
  return (
    <ClashDialog
      clash={first}
      onChoose={(choice) => {
        choose(isForAll ? alike : [first], choice);
        setForAll(false);
      }}
      onClose={onClose}
    >
      {others > 0 && (
        <label class="for-all">
          <input id="for-all" type="checkbox" checked={isForAll} onChange={() => setForAll(!isForAll)} />
          {t(`Do the same for ${others} more`, `残りの${others}件も同じようにする`)}
        </label>
      )}
    </ClashDialog>
  );
}
