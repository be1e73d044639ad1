// The ways out for the log: a file, the share sheet, or text.
import { askSurely } from "../engine/engine.js";
import { exported } from "../state/log.js";
import { dateOf } from "../state/time.js";
import { log } from "./log.js";
import { noteExport, risk } from "./safekeeping.js";

function logAsFile(): File {
  const [day] = dateOf(Date.now()).split(" ");
  return new File([askSurely("write_log", log.value.map(exported))], `magical-mine-${day}.csv`, { type: "text/csv" });
}

/** Without the mark that tells Excel a file's encoding. */
export function logAsText(): string {
  return askSurely("write_log", log.value.map(exported)).trimStart();
}

/** Says whether the file is sure to be saved. */
export function downloadLog(): boolean {
  const file = logAsFile();
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  // An in-app browser may drop the file without a sign.
  const isSure = risk.value !== "in-app";
  if (isSure) noteExport();
  return isSure;
}

export const canShare = "share" in navigator;

/** Says whether the share sheet could be used. A player who closes it has used it. */
export async function shareLog(): Promise<boolean> {
  const files = [logAsFile()];
  try {
    await navigator.share(navigator.canShare({ files }) ? { files } : { text: logAsText() });
    noteExport();
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}
