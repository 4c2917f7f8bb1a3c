import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  name: string;
  class: string;
  children: ComponentChildren;
}

/** Scrolls its one child where that does not fit, and only then takes a tab stop. */
export function Scroller({ name, class: classes, children }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const [scrolls, setScrolls] = useState(false);
  useLayoutEffect(() => {
    const box = ref.current as HTMLDivElement;
    const observer = new ResizeObserver(() => {
      const tall = box.scrollHeight > box.clientHeight && getComputedStyle(box).overflowY !== "hidden";
      setScrolls(tall || box.scrollWidth > box.clientWidth);
    });
    for (const element of [box, ...box.children]) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const focusable = scrolls && { role: "group" as const, tabIndex: 0, "aria-label": name };
  return (
    <div ref={ref} class={`scroller ${classes}`} {...focusable}>
      {children}
    </div>
  );
}
