import { CANVAS_HEIGHT_IN_ROOM, CANVAS_WIDTH_IN_ROOM } from "../api/limits";
import type { Rectangle, Size } from "./types";

/** A frame's edges lie on multiples of this, so that the picture seldom moves as the paint spreads. */
const STEP = 8;

/** A canvas no larger than a room's is legible whole, so no frame is smaller than that. */
export const needsFraming = ({ width, height }: Size) => width > CANVAS_WIDTH_IN_ROOM || height > CANVAS_HEIGHT_IN_ROOM;

function widen(start: number, length: number, least: number, side: number) {
  const first = Math.floor((start - 1) / STEP) * STEP;
  const snapped = Math.ceil((start + length + 1) / STEP) * STEP - first;
  const wide = Math.min(Math.max(snapped, least), side);
  return [Math.max(0, Math.min(first - (wide - snapped) / 2, side - wide)), wide];
}

/** The part of a canvas to show: the paint with some room around it, or all of a blank canvas. */
export function framing(canvas: Size, paint?: Rectangle): Rectangle {
  if (!paint) return { x: 0, y: 0, ...canvas };
  const [x, width] = widen(paint.x, paint.width, CANVAS_WIDTH_IN_ROOM, canvas.width);
  const [y, height] = widen(paint.y, paint.height, CANVAS_HEIGHT_IN_ROOM, canvas.height);
  return { x, y, width, height };
}
