// A dialog over the page. It is open for as long as it is drawn.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** The buttons, which stay in view. */
  actions: ComponentChildren;
  isWide?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, actions, isWide, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={isWide ? "wide" : undefined} onClose={onClose}>
      <h2 tabIndex={-1} autofocus>
        {title}
      </h2>
      {children}
      <div class="actions">{actions}</div>
    </dialog>
  );
}
