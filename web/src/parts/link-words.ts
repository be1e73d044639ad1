// What is said of a link, whether it was followed or pasted.
import { t } from "../words.js";

export function badLinkWords(cause: string): string {
  return t(
    `This link cannot be opened. Ask for it again.\n(${cause})`,
    `このリンクは開けません。もう一度送ってもらってください。\n（${cause}）`,
  );
}

export function cutLinkWords(): string {
  return t(
    "This link seems cut short: its card lacks rows or numbers. Ask for it again.",
    "リンクが途中で切れているようです（カードの段や番号が足りません）。もう一度送ってもらってください。",
  );
}
