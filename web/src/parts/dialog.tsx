// A dialog over the page. It is open for as long as it is drawn. It shields the finger as it opens, moves on and closes.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { closeOnBack } from "../store/back.js";
import { Fault } from "./fault.js";
import { shieldFinger } from "./shield.js";

interface Props {
  title: string;
  /** The buttons, which stay in view. */
  actions: ComponentChildren;
  /** Why the last of them failed. It stays in view with them. */
  fault?: string | null;
  isWide?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, actions, fault, isWide, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    if (!element) return;
    element.showModal();
    shieldFinger();
    const leaveHistory = closeOnBack(() => element.close());
    return () => {
      leaveHistory();
      // By then the dialog has gone, and cannot take the shield with it.
      queueMicrotask(shieldFinger);
    };
  }, []);
  return (
    <dialog ref={dialog} class={isWide ? "wide" : undefined} onClose={onClose}>
      <h2 tabIndex={-1} autofocus>
        {title}
      </h2>
      {children}
      <footer>
        {fault && <Fault>{fault}</Fault>}
        <div class="actions" onClick={shieldFinger}>
          {actions}
        </div>
      </footer>
    </dialog>
  );
}
