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

/** While it is held, the screen scrolls by as much as it grows, so what is under it stays put. A tap grows it downwards. */
export function Steady({ id, isHeld, children }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const isTapped = useRef(false);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element || !isHeld) return;
    let { height } = element.getBoundingClientRect();
    const observer = new ResizeObserver(() => {
      const growth = element.getBoundingClientRect().height - height;
      height += growth;
      if (!isTapped.current) element.closest("main")?.scrollBy(0, growth);
      isTapped.current = false;
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [isHeld]);
  const noteTap = ({ target }: MouseEvent) =>
    (isTapped.current = target instanceof Element && target.matches("summary"));
  return (
    <div id={id} ref={box} class="steady" onClick={noteTap}>
      {children}
    </div>
  );
}
