// Figures that arrive late must not move the list of games from under a finger.
import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Whether the screen is scrolled as far as the element, or past it. */
export function useReached(element: RefObject<HTMLElement | null>): boolean {
  const [isReached, setReached] = useState(false);
  useLayoutEffect(() => {
    const all = { root: element.current?.closest("main"), rootMargin: "1000000px 0px 0px" };
    const observer = new IntersectionObserver((seen) => setReached(seen[seen.length - 1].isIntersecting), all);
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return isReached;
}

interface Props {
  id: string;
  isHeld: boolean;
  children: ComponentChildren;
}

/** While it is held, only a tap changes its height. What does not fit meanwhile scrolls inside it. */
export function Steady({ id, isHeld, children }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const fit = () => {
    if (!box.current) return;
    box.current.style.height = "";
    if (isHeld) box.current.style.height = `${box.current.getBoundingClientRect().height}px`;
  };
  useLayoutEffect(fit, [isHeld]);
  useLayoutEffect(() => {
    box.current?.addEventListener("toggle", fit, true);
    return () => box.current?.removeEventListener("toggle", fit, true);
  });
  return (
    <div id={id} ref={box} class="steady">
      {children}
    </div>
  );
}
