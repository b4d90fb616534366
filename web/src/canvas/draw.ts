import type { Bitmap } from "./bitmap";
import type { Pose } from "./camera";
import type { Rectangle } from "./types";

/** From this scale on, pixels are large enough for lines between them. */
const GRID_SCALE = 12;

/** The chosen pixels, with the colour that they are about to get. */
export type Mark = Rectangle & { color?: string };

/** Draws on the screen's own pixels, so every edge is sharp at any zoom. */
export function draw(screen: HTMLCanvasElement, bitmap: Bitmap, pose: Pose, mark?: Mark) {
  const context = screen.getContext("2d");
  if (!context || !screen.clientWidth || !pose.scale) return;
  const density = screen.width / screen.clientWidth;
  const scale = pose.scale * density;
  const left = (x: number) => Math.round(screen.width / 2 + (x - pose.x) * scale);
  const top = (y: number) => Math.round(screen.height / 2 + (y - pose.y) * scale);
  const box = ({ x, y, width, height }: Rectangle, outset = 0) =>
    [
      left(x) - outset,
      top(y) - outset,
      left(x + width) - left(x) + 2 * outset,
      top(y + height) - top(y) + 2 * outset,
    ] as const;

  const [x, width] = visibleSpan(pose.x, screen.width / scale, bitmap.size.width);
  const [y, height] = visibleSpan(pose.y, screen.height / scale, bitmap.size.height);
  const visible = box({ x, y, width, height });
  context.clearRect(0, 0, screen.width, screen.height);
  // An edge, so that a white canvas shows on a light page.
  context.fillStyle = "#80808080";
  context.fillRect(...box({ x, y, width, height }, 1));
  // Only a shrunken image is smoothed: without that, whole rows would vanish.
  context.imageSmoothingEnabled = scale < 1;
  context.drawImage(bitmap.element, x, y, width, height, ...visible);

  for (const placement of bitmap.unconfirmed) {
    context.fillStyle = placement.color;
    context.fillRect(...box({ ...placement, width: 1, height: 1 }));
  }
  if (pose.scale >= GRID_SCALE && mark) {
    context.fillStyle = "#80808026";
    for (let column = x + 1; column < x + width; column++) context.fillRect(left(column), visible[1], 1, visible[3]);
    for (let row = y + 1; row < y + height; row++) context.fillRect(visible[0], top(row), visible[2], 1);
  }
  if (!mark) return;

  // Rings around the mark leave its own colour visible, and one of black and white shows on any background.
  const line = Math.round(density);
  for (const [color, thickness] of [
    ["#000", 6],
    ["#FFF", 5],
    [mark.color ?? "#000", 3.5],
  ] as const) {
    context.strokeStyle = color;
    context.lineWidth = Math.round(thickness * line);
    context.strokeRect(...box(mark, context.lineWidth / 2));
  }
}

/** The first pixel and the number of pixels that a frame touches along one side. */
function visibleSpan(middle: number, seen: number, side: number) {
  const first = Math.max(0, Math.floor(middle - seen / 2));
  return [first, Math.min(side, Math.ceil(middle + seen / 2)) - first];
}
