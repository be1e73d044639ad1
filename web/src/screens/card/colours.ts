// The colours' names.
import { t } from "../../words.js";

export function colourName(colour: number): string {
  const names = t("empty red green blue purple yellow", "空 赤 緑 青 紫 黄").split(" ");
  return names[colour] ?? String(colour);
}
