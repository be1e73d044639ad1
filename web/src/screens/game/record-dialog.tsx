// Puts the game that was followed into the log.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Entry } from "../../engine/protocol.js";
import { ClashDialog } from "../../parts/clash-dialog.js";
import { EntryDialog } from "../../parts/entry-dialog.js";
import type { Clash } from "../../state/arrival.js";
import { mend, record } from "../../state/log.js";
import { sortOut } from "../../store/arrival.js";
import { hand, typeResult } from "../../store/desk.js";
import { entryInHand } from "../../store/game.js";
import { newGame } from "../../store/log.js";
import { finish } from "./finish.js";

export function RecordDialog({ onClose }: { onClose(): void }): VNode {
  const [clash, setClash] = useState<Clash | null>(null);
  const playedWith = hand.value;
  const [entry] = useState(entryInHand);
  const save = (entry: Entry) => {
    if (!entry.balls) return finish(playedWith, entry, record(newGame(entry)));
    // A game that is saved again has a later date, which says nothing about it.
    const { known, clashes } = sortOut([newGame({ ...entry, date: "" })]);
    const sure = clashes.find(({ isSure }) => isSure);
    if (sure) setClash(sure);
    else finish(playedWith, entry, known > 0 ? null : record(newGame(entry)));
  };
  return (
    <>
      <EntryDialog entry={entry} typed={playedWith.typed} onType={typeResult} onSave={save} onClose={onClose} />
      {clash && (
        <ClashDialog
          clash={clash}
          onChoose={(choice) => {
            const second = { ...clash.arriving.entry, date: entry.date };
            if (choice === "both") finish(playedWith, second, record(newGame(second)));
            else finish(playedWith, clash.amended, choice === "new" ? mend(clash.known, clash.amended) : null);
          }}
          onClose={() => setClash(null)}
        />
      )}
    </>
  );
}
