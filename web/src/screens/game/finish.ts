// Ending the game in hand, recorded or not, and going on to the next card.
import { limits } from "../../engine/limits.js";
import type { Entry } from "../../engine/protocol.js";
import { shieldFinger } from "../../parts/shield.js";
import { type Hand, emptyHand } from "../../state/hand.js";
import type { Edit } from "../../state/log.js";
import { hand, isVisiting, takeUp } from "../../store/desk.js";
import { endVisit } from "../../store/link.js";
import { commit } from "../../store/log.js";
import { prefer } from "../../store/preferences.js";
import { safeguard } from "../../store/safekeeping.js";
import { show } from "../../store/screen.js";
import { toast, toasted } from "../../store/toast.js";
import { t } from "../../words.js";

export function nextCard(): void {
  if (isVisiting.value) endVisit();
  else takeUp(emptyHand(limits.value));
  show("card");
  shieldFinger();
}

/** Logs the game that was played with this hand. With no edit, the log's own record of the game stands. */
export function finish(playedWith: Hand, entry: Entry, edit: Edit | null): void {
  // An equal game may be an honest one, so a second tap on Save is known by its hand having been put away.
  if (playedWith !== hand.value) return;
  const isSaved = edit && commit(edit);
  if (entry.bet !== null) prefer({ bet: entry.bet });
  void safeguard();
  nextCard();
  // It is in the log, so there is nothing to undo.
  toasted.value = null;
  if (!edit) toast(t("This game is already in the log.", "このゲームは記録済みです。"));
  if (isSaved) toast(t("The game is in the log.", "記録しました。"));
}
