import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Viewport } from "./geometry";

/** A scrolling element's size and position, and a function that scrolls it. */
export function useViewport(
  scroller: RefObject<HTMLElement | null>,
): [Viewport, (top: number, left: number) => void] {
  const [view, setView] = useState<Viewport>({ top: 0, left: 0, width: 0, height: 0, rem: 16 });

  function measure() {
    if (!scroller.current) return;
    const { scrollTop: top, scrollLeft: left, clientWidth: width, clientHeight: height } = scroller.current;
    setView({
      top,
      left,
      width,
      height,
      rem: Number.parseFloat(getComputedStyle(document.documentElement).fontSize),
    });
  }

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure);
    measure();
    return () => observer.disconnect();
  }, []);

  return [
    view,
    (top, left) => {
      scroller.current?.scrollTo(left, top);
      measure();
    },
  ];
}
