// Clearing the balls, with a way back.
import { shieldFinger } from "../../parts/shield.js";
import { lastStep, undo } from "../../store/desk.js";
import { restart } from "../../store/game.js";
import { toast } from "../../store/toast.js";
import { t } from "../../words.js";

export function clearBalls(): void {
  restart();
  shieldFinger();
  toast(t("The balls are cleared.", "最初に戻しました。"), {
    id: "undo-restart",
    label: t("Undo", "元に戻す"),
    run: () => lastStep.value === "restart" && undo(),
  });
}
