// What went wrong, in words.
import type { ComponentChildren, VNode } from "preact";

export function Fault({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="caveat fault" role="alert">
      {children}
    </p>
  );
}
