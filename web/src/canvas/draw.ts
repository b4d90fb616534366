import type { Bitmap, Picture } from "./bitmap";
import type { Pose } from "./camera";
import { toHex } from "./raster";
import type { Rectangle } from "./types";

/** From this scale on, pixels are large enough for lines between them. */
const GRID_SCALE = 12;
/** A dot is at most this share of the screen's shorter side, and all dots together this share of its area. */
const DOT_SIDE = 1 / 50;
const DOTS_AREA = 1 / 80;

/** The chosen pixels, with the colour that they are about to get. */
export type Mark = Rectangle & { color?: string };

/** Where an area of the canvas lies on the screen, grown on each side by `outset` of the screen's pixels. */
type BoxOf = (area: Rectangle, outset?: number) => readonly [x: number, y: number, width: number, height: number];

/** Draws on the screen's own pixels, so every edge is sharp at any zoom. */
export function draw(screen: HTMLCanvasElement, bitmap: Bitmap, pose: Pose, mark?: Mark) {
  const context = screen.getContext("2d");
  if (!context || !screen.clientWidth || !pose.scale) return;
  const density = screen.width / screen.clientWidth;
  const scale = pose.scale * density;
  const left = (x: number) => Math.round(screen.width / 2 + (x - pose.x) * scale);
  const top = (y: number) => Math.round(screen.height / 2 + (y - pose.y) * scale);
  const box: BoxOf = ({ x, y, width, height }, outset = 0) => [
    left(x) - outset,
    top(y) - outset,
    Math.max(1, left(x + width) - left(x)) + 2 * outset,
    Math.max(1, top(y + height) - top(y)) + 2 * outset,
  ];

  const factor = Math.max(shrinkFactor(bitmap.size.width, scale), shrinkFactor(bitmap.size.height, scale));
  const [x, width] = visibleSpan(pose.x, screen.width / scale, bitmap.size.width, factor);
  const [y, height] = visibleSpan(pose.y, screen.height / scale, bitmap.size.height, factor);
  const visible = box({ x, y, width, height });
  context.clearRect(0, 0, screen.width, screen.height);
  // An edge, so that a white canvas shows on a light page.
  context.fillStyle = "#80808080";
  context.fillRect(...box({ x, y, width, height }, 1));
  if (!bitmap.picture) return;

  const source = bitmap.picture.raster.shrunk(factor).element();
  context.imageSmoothingEnabled = false;
  context.drawImage(source, x / factor, y / factor, Math.ceil(width / factor), Math.ceil(height / factor), ...visible);
  drawDots(context, bitmap.picture, scale, box);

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

/** Draws a few far-off pixels larger than they are, as they would be specks. */
function drawDots(context: CanvasRenderingContext2D, { raster, coverage }: Picture, scale: number, box: BoxOf) {
  const { width, height } = context.canvas;
  const pixels = coverage.few();
  const side = Math.min(Math.min(width, height) * DOT_SIDE, Math.sqrt((width * height * DOTS_AREA) / pixels.length));
  // Pixels that are half a dot wide can be made out, and dots would only blur what they form.
  if (scale >= side / 2) return;
  const dots = pixels.map(({ x, y }) => ({ x, y, width: 1, height: 1, color: toHex(raster.at({ x, y })) }));
  // The pixels themselves go on top, so that no dot hides its neighbour.
  for (const outset of [Math.ceil((side - scale) / 2), 0]) {
    for (const dot of dots) {
      context.fillStyle = dot.color;
      context.fillRect(...box(dot, outset));
    }
  }
}

/** How far to shrink a side so that each of its pixels gets one of the screen's, and none falls between them. */
function shrinkFactor(side: number, scale: number) {
  let factor = 1;
  while (Math.ceil(side / factor) > Math.max(1, side * scale)) factor *= 2;
  return factor;
}

/** The first pixel and the number of pixels that a frame touches along one side, in whole groups of `factor`. */
function visibleSpan(middle: number, seen: number, side: number, factor: number) {
  const first = Math.max(0, Math.floor((middle - seen / 2) / factor) * factor);
  return [first, Math.min(side, Math.ceil((middle + seen / 2) / factor) * factor) - first];
}
