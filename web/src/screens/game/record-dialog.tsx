// Puts the game in hand into the log.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { limits } from "../../engine/limits.js";
import type { Entry, Moment, Played } from "../../engine/protocol.js";
import { ClashDialog } from "../../parts/clash-dialog.js";
import { EntryDialog } from "../../parts/entry-dialog.js";
import type { Clash } from "../../state/arrival.js";
import { emptyHand } from "../../state/hand.js";
import { type Edit, NOTHING_SEEN, mend, record } from "../../state/log.js";
import { dateOf } from "../../state/time.js";
import { sortOut } from "../../store/arrival.js";
import { isVisiting, takeUp } from "../../store/desk.js";
import { endVisit } from "../../store/link.js";
import { commit, newGame } from "../../store/log.js";
import { prefer, preferences } from "../../store/preferences.js";
import { safeguard } from "../../store/safekeeping.js";
import { show } from "../../store/screen.js";
import { toast } from "../../store/toast.js";
import { t } from "../../words.js";

interface Props {
  moment: Moment;
  played: Played;
  onClose(): void;
}

/** With no edit, the log's own record of the game stands. */
function finish(entry: Entry, edit: Edit | null): void {
  const isSaved = edit && commit(edit);
  if (entry.bet !== null) prefer({ bet: entry.bet });
  void safeguard();
  if (isVisiting.value) endVisit();
  else takeUp(emptyHand(limits.value));
  show("card");
  if (!edit) toast(t("This game is already in the log.", "このゲームは記録済みです。"));
  if (isSaved) toast(t("The game is in the log.", "記録しました。"));
}

export function RecordDialog({ moment: { card, raised }, played, onClose }: Props): VNode {
  const [clash, setClash] = useState<Clash | null>(null);
  // Only what the player tapped is filled in: our own prediction would make the log confirm itself.
  const sawAll = raised.length > 0 && raised.length === played.picks.length && raised.every(Boolean);
  const entry = {
    ...NOTHING_SEEN,
    date: dateOf(Date.now()),
    card,
    balls: played.drawn,
    raised: sawAll ? raised : null,
    bet: preferences.value.bet,
  };
  const save = (entry: Entry) => {
    // A game that is saved again has a later date, which says nothing about it.
    const { known, clashes } = sortOut([newGame({ ...entry, date: "" })]);
    const sure = clashes.find(({ isSure }) => isSure);
    if (sure) setClash(sure);
    else finish(entry, known > 0 ? null : record(newGame(entry)));
  };
  return (
    <>
      <EntryDialog entry={entry} onSave={save} onClose={onClose} />
      {clash && (
        <ClashDialog
          clash={clash}
          onChoose={(choice) => finish(clash.amended, choice === "new" ? mend(clash.known, clash.amended) : null)}
          onClose={() => setClash(null)}
        />
      )}
    </>
  );
}
