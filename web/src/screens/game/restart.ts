// Clearing the balls, with a way back.
import { shieldFinger } from "../../parts/shield.js";
import { lastStep, undo } from "../../store/desk.js";
import { restart } from "../../store/game.js";
import { toastUndo } from "../../store/toast.js";
import { t } from "../../words.js";

export function clearBalls(): void {
  restart();
  shieldFinger();
  toastUndo(
    "undo-restart",
    t("The balls are cleared.", "最初に戻しました。"),
    () => lastStep.value === "restart" && undo(),
  );
}
