// The whole report, a tap away.
import { button, fromEngine, h, openDialog } from "./dom.js";
import { Lane } from "./engine.js";
import { Job } from "./job.js";
import type { Moment } from "./protocol.js";
import { t } from "./words.js";

const lane = new Lane();

export function openDetails(moment: Moment): void {
  const job = new Job("report", lane);
  const close = button("close", t("Close", "閉じる"), () => dialog.close());
  const dialog = openDialog(t("Details", "詳細"), job.element, h("div", { className: "actions" }, close));
  dialog.classList.add("wide");
  dialog.addEventListener("close", () => job.clear());
  void job.run("details", moment, (markup) => [fromEngine(markup)]);
}
