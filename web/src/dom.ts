// Building elements. Strings always become text, never markup.

export type Child = Node | string | false | null | undefined;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(id: string, label: Child, onclick: () => void, className = ""): HTMLButtonElement {
  return h("button", { type: "button", className, onclick, ...(id && { id }) }, label);
}

export function setPressed(toggle: HTMLElement, isPressed: boolean): void {
  toggle.setAttribute("aria-pressed", String(isPressed));
}

/** Markup from the engine, which has escaped all the text in it. */
export function fromEngine(markup: string): DocumentFragment {
  return h("template", { innerHTML: markup }).content;
}

/** 1, 2, … up to `count`. */
export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index + 1);
}

/** Opens a dialog over the page. It is removed once it closes. */
export function openDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const dialog = h("dialog", {}, h("h2", { tabIndex: -1, autofocus: true }, title), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A button that asks for a file, and hands on its bytes. */
export function fileButton(id: string, label: string, take: (bytes: Uint8Array) => void): HTMLElement {
  // One byte past the engine's largest limit is enough for it to refuse the file.
  const MOST_BYTES = 2 ** 24 + 1;
  const input = h("input", { id, type: "file", hidden: true });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (file) take(new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
    input.value = "";
  });
  return h(
    "span",
    { className: "file" },
    button("", label, () => input.click()),
    input,
  );
}
