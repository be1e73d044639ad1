// How the Log writes its figures.
import { t } from "../../words.js";

export function grouped(medals: number): string {
  return Math.round(medals).toLocaleString("en");
}

export function signed(medals: number): string {
  const whole = Math.round(medals);
  return (whole > 0 ? "+" : whole < 0 ? "−" : "") + grouped(Math.abs(whole));
}

export function percent(rate: number): string {
  return `${grouped(100 * rate)}%`;
}

/** A chance is never rounded to a certainty. */
export function chance(share: number): string {
  if (share < 0.01) return t("under 1%", "1%未満");
  return share > 0.99 ? t("over 99%", "99%以上") : percent(share);
}

export function gamesWords(count: number): string {
  return t(`${count} ${count === 1 ? "game" : "games"}`, `${count}ゲーム`);
}
