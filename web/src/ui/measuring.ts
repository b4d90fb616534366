import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export function useSize(element: RefObject<HTMLElement>) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return size;
}

/** Follows `value`, changing at most once an interval. The last value always comes through. */
export function useThrottled<Value>(value: Value, intervalMs: number): Value {
  const [shown, setShown] = useState(value);
  const changedMs = useRef(0);
  useLayoutEffect(() => {
    if (value === shown) return;
    const show = () => {
      changedMs.current = performance.now();
      setShown(value);
    };
    const timer = setTimeout(show, changedMs.current + intervalMs - performance.now());
    return () => clearTimeout(timer);
  }, [value]);
  return shown;
}
