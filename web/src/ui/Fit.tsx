import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSize } from "./measuring";

const SMALLEST_EM = 0.25;

/** Shrinks its font until its content fits, for screens that nobody can scroll. */
export function Fit({ children }: { children: ComponentChildren }) {
  const frame = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const frameSize = useSize(frame);
  const contentSize = useSize(content);
  useLayoutEffect(() => {
    const element = content.current;
    for (let size = 1; element && frameSize.height && size > SMALLEST_EM; size *= 0.92) {
      element.style.fontSize = `${size}em`;
      if (element.offsetHeight <= frameSize.height + 1 && element.scrollWidth <= frameSize.width + 1) break;
    }
  }, [frameSize, contentSize.height]);
  return (
    <div ref={frame} class="fit">
      <div ref={content} class="stack">
        {children}
      </div>
    </div>
  );
}
