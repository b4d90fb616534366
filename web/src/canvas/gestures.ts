import type { Camera } from "./camera";
import type { Point } from "./types";

/** A press that moves less than this many CSS pixels is a tap. */
const TAP_SLACK = 8;
const WHEEL_LINE_PIXELS = 16;

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const middle = (a: Point, b: Point) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** Lets dragging, pinching and the wheel move the camera, until the returned function is called. */
export function listenForGestures(element: HTMLElement, camera: Camera, onTap: (point: Point) => void) {
  const pointers = new Map<number, Point>();
  let tapStart: Point | undefined;
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };

  function pointOf(event: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  function press(event: PointerEvent) {
    if (event.button > 1) return;
    camera.hold();
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    tapStart = pointers.size === 1 && event.button === 0 ? pointOf(event) : undefined;
  }

  function drag(event: PointerEvent) {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from || (tapStart && distance(tapStart, to) < TAP_SLACK)) return;
    tapStart = undefined;
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return camera.move(from, to, 1);
    camera.move(middle(from, other), middle(to, other), (distance(to, other) || 1) / (distance(from, other) || 1));
  }

  function release(event: PointerEvent) {
    if (pointers.delete(event.pointerId) && tapStart && event.type === "pointerup") onTap(tapStart);
    tapStart = undefined;
  }

  function turnWheel(event: WheelEvent) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS);
    // A pinch on a touchpad arrives as small turns with Ctrl held.
    const speed = event.ctrlKey ? 0.01 : 0.003;
    camera.move(pointOf(event), pointOf(event), Math.exp(-pixels * speed));
  }

  element.addEventListener("pointerdown", press, options);
  element.addEventListener("pointermove", drag, options);
  element.addEventListener("pointerup", release, options);
  element.addEventListener("pointercancel", release, options);
  element.addEventListener("wheel", turnWheel, options);
  return () => listening.abort();
}
