// What the player has typed in Settings that is not in force: it is unfinished, or was refused. It outlasts the screen.
import { signal } from "@preact/signals";
import { t } from "../words.js";
import { show } from "./screen.js";
import { toast } from "./toast.js";

export interface Typing {
  text: string;
  /** Puts the text in force, or gives the reason why not. */
  submit(text: string): string | null;
  refusal: string | null;
}

/** By the id of the field. */
export const typings = signal<ReadonlyMap<string, Typing>>(new Map());

export function type(id: string, typing: Typing): void {
  typings.value = new Map(typings.value).set(id, typing);
}

export function finish(id: string): void {
  const typing = typings.value.get(id);
  if (!typing) return;
  const refusal = typing.submit(typing.text);
  if (refusal) type(id, { ...typing, refusal });
  else typings.value = new Map([...typings.value].filter(([own]) => own !== id));
}

export function finishAll(): void {
  for (const id of typings.value.keys()) finish(id);
}

/** A phone need not take the focus from a field when a tab is tapped, so leaving finishes them all. */
export function leaveSettings(): void {
  finishAll();
  const [refused] = typings.value.values();
  if (!refused) return;
  toast(t(`“${refused.text}” could not be used in Settings.`, `設定の「${refused.text}」は反映できませんでした。`), {
    id: "mend-setting",
    label: t("Mend it", "直す"),
    run: () => show("settings"),
  });
}

export function dropTypings(): void {
  typings.value = new Map();
}
