// Puts the game in hand into the log.
import type { VNode } from "preact";
import { limits } from "../../engine/limits.js";
import type { Entry, Moment, Played } from "../../engine/protocol.js";
import { EntryDialog } from "../../parts/entry-dialog.js";
import { emptyHand } from "../../state/hand.js";
import { NOTHING_SEEN, record } from "../../state/log.js";
import { dateOf } from "../../state/time.js";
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

function save(entry: Entry): void {
  const isSaved = commit(record(newGame(entry)));
  if (entry.bet !== null) prefer({ bet: entry.bet });
  void safeguard();
  if (isVisiting.value) endVisit();
  else takeUp(emptyHand(limits.value));
  show("card");
  if (isSaved) toast(t("The game is in the log.", "記録しました。"));
}

export function RecordDialog({ moment: { card, raised }, played, onClose }: Props): VNode {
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
  return <EntryDialog entry={entry} onSave={save} onClose={onClose} />;
}
