import { ROOM_CANVAS_HEIGHT, ROOM_CANVAS_WIDTH } from "../items/limits";
import type { Rectangle, Size } from "./types";

/** A frame's edges lie on multiples of this, so that the picture seldom moves as the paint spreads. */
const STEP = 8;

/** A canvas no larger than a room's is legible whole, so no frame is smaller than that. */
export const needsFraming = ({ width, height }: Size) => width > ROOM_CANVAS_WIDTH || height > ROOM_CANVAS_HEIGHT;

function widen(start: number, length: number, least: number, side: number) {
  const first = Math.floor((start - 1) / STEP) * STEP;
  const snapped = Math.ceil((start + length + 1) / STEP) * STEP - first;
  const wide = Math.min(Math.max(snapped, least), side);
  return [Math.max(0, Math.min(first - (wide - snapped) / 2, side - wide)), wide];
}

/** The part of a canvas to show: the paint with some room around it, or all of a blank canvas. */
export function framing(canvas: Size, paint?: Rectangle): Rectangle {
  if (!paint) return { x: 0, y: 0, ...canvas };
  const [x, width] = widen(paint.x, paint.width, ROOM_CANVAS_WIDTH, canvas.width);
  const [y, height] = widen(paint.y, paint.height, ROOM_CANVAS_HEIGHT, canvas.height);
  return { x, y, width, height };
}
