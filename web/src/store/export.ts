// The log as a file.
import { askSurely } from "../engine/engine.js";
import { dateOf } from "../state/time.js";
import { entries } from "./log.js";

export function exportLog(): void {
  const text = askSurely("write_log", entries.value);
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  const [day] = dateOf(Date.now()).split(" ");
  Object.assign(document.createElement("a"), { href, download: `magical-mine-${day}.csv` }).click();
}
