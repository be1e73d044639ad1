// Shows how a game differs from the log's record of it, and asks which to keep.
import type { ComponentChildren, VNode } from "preact";
import type { Choice, Clash } from "../state/arrival.js";
import { t } from "../words.js";
import { Dialog } from "./dialog.js";
import { nameOf } from "./game-name.js";

interface Props {
  clash: Clash;
  onChoose(choice: Choice): void;
  onClose(): void;
  children?: ComponentChildren;
}

export function ClashDialog({ clash: { known, differences, isSure }, onChoose, onClose, children }: Props): VNode {
  const title = isSure
    ? t("This game is in the log, but differs", "同じゲームが、ちがう内容で記録されています")
    : t("A game much like this is in the log", "よく似たゲームが記録されています");
  const button = (choice: Choice, label: string) => (
    <button id={`keep-${choice}`} onClick={() => onChoose(choice)}>
      {label}
    </button>
  );
  const actions = (
    <>
      {button("old", t("Keep the log's", "今の記録を残す"))}
      {button("new", t("Use the new one", "新しい内容にする"))}
      {button("both", t("They are different games", "別のゲームとして追加"))}
    </>
  );
  const blank = t("not recorded", "記録なし");
  return (
    <Dialog title={title} actions={actions} onClose={onClose}>
      <table id="clash">
        <caption>{nameOf(known)}</caption>
        <thead>
          <tr>
            <td />
            <th>{t("In the log", "今の記録")}</th>
            <th>{t("New", "新しい内容")}</th>
          </tr>
        </thead>
        <tbody>
          {differences.map((difference) => (
            <tr key={difference.name}>
              <th scope="row">{difference.name}</th>
              <td>{difference.old || blank}</td>
              <td>{difference.new || blank}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {children}
    </Dialog>
  );
}
