// What is said of a link, whether it was followed or pasted.
import { t } from "../words.js";

export function cutLinkWords(): string {
  return t(
    "This link seems cut short: its card lacks rows or numbers.",
    "リンクが途中で切れているようです（カードの段や番号が足りません）。",
  );
}
