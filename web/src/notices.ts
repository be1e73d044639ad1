// Messages over the page: a passing one, and those that stay until they are dealt with.
import { type Child, button, fill, h } from "./dom.js";
import { t } from "./words.js";

const TOAST_MS = 6000;

export const toastArea = h("div", { id: "toast", role: "status" });
export const noticeArea = h("div", { id: "notices" });
let timer = 0;

export function toast(message: string, action?: Child): void {
  const clear = () => fill(toastArea);
  fill(toastArea, h("div", { onclick: clear }, h("span", {}, message), action));
  window.clearTimeout(timer);
  timer = window.setTimeout(clear, action ? TOAST_MS : TOAST_MS / 2);
}

export function dismiss(id: string): void {
  document.getElementById(id)?.remove();
}

/** One with no actions can simply be closed. */
export function notice(id: string, message: string, ...actions: Child[]): void {
  dismiss(id);
  const close = actions.length === 0 && closer(id);
  noticeArea.append(h("div", { id, role: "alert" }, h("span", {}, message), ...actions, close));
}

export function closer(id: string): HTMLButtonElement {
  return button("", t("Close", "閉じる"), () => dismiss(id));
}
