import type { Point, Size } from "./types";

/** A colour as the four bytes of an ImageData's pixel, read as one little-endian number. */
export type Rgba = number;

const OPAQUE = 0xff000000;
const PALEST = 0xfcfcfc;
const BLANK: Rgba = 0xffffffff;
/** Changes reach the element in squares this wide. */
const TILE = 32;

const swapRedAndBlue = (color: number) => ((color & 0xff) << 16) | (color & 0xff00) | ((color >> 16) & 0xff);
export const toRgba = (hex: string): Rgba => (OPAQUE | swapRedAndBlue(Number.parseInt(hex.slice(1), 16))) >>> 0;
export const toHex = (color: Rgba) => `#${swapRedAndBlue(color).toString(16).padStart(6, "0").toUpperCase()}`;

/** What is all but white counts as blank, as some browsers add faint noise to the pixels that a page reads. */
export const isPainted = (color: Rgba) => (color & PALEST) !== PALEST;

function newContext({ width, height }: Size) {
  const element = Object.assign(document.createElement("canvas"), { width, height });
  return element.getContext("2d") as CanvasRenderingContext2D;
}

/** A grid of colours that can be drawn at any size without losing a painted pixel. */
export class Raster {
  readonly size: Size;
  /** Row by row. */
  private readonly colors: Uint32Array;
  private readonly tilesAcross: number;
  private readonly staleTiles = new Set<number>();
  private half?: Raster;

  private constructor(
    private readonly image: ImageData,
    private readonly context: CanvasRenderingContext2D,
  ) {
    this.colors = new Uint32Array(image.data.buffer);
    this.size = { width: image.width, height: image.height };
    this.tilesAcross = Math.ceil(image.width / TILE);
  }

  static of(picture: ImageBitmap) {
    const context = newContext(picture);
    context.drawImage(picture, 0, 0);
    return new Raster(context.getImageData(0, 0, picture.width, picture.height), context);
  }

  at({ x, y }: Point): Rgba {
    return this.colors[x + this.size.width * y];
  }

  set(x: number, y: number, color: Rgba) {
    const index = x + this.size.width * y;
    if (this.colors[index] === color) return;
    this.colors[index] = color;
    this.staleTiles.add(Math.floor(x / TILE) + this.tilesAcross * Math.floor(y / TILE));
    this.half?.set(x >> 1, y >> 1, this.blend(x >> 1, y >> 1));
  }

  visitPainted(visit: (x: number, y: number) => void) {
    const { colors } = this;
    const { width, height } = this.size;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) if (isPainted(colors[x + width * y])) visit(x, y);
    }
  }

  /** The element to draw from, brought up to date. */
  element() {
    for (const tile of this.staleTiles) {
      const [x, y] = [tile % this.tilesAcross, Math.floor(tile / this.tilesAcross)];
      this.context.putImageData(this.image, 0, 0, x * TILE, y * TILE, TILE, TILE);
    }
    this.staleTiles.clear();
    return this.context.canvas;
  }

  /** A raster with one pixel for each square of `factor` by `factor`, which is a power of two. It follows changes. */
  shrunk(factor: number): Raster {
    return factor === 1 ? this : (this.half ??= this.halve()).shrunk(factor / 2);
  }

  private halve() {
    const [width, height] = [Math.ceil(this.size.width / 2), Math.ceil(this.size.height / 2)];
    const half = new Raster(new ImageData(width, height), newContext({ width, height }));
    half.colors.fill(BLANK);
    this.visitPainted((x, y) => {
      const index = (x >> 1) + width * (y >> 1);
      if (half.colors[index] === BLANK) half.colors[index] = this.blend(x >> 1, y >> 1);
    });
    half.context.putImageData(half.image, 0, 0);
    return half;
  }

  /** The mean of the painted pixels among the four that a pixel of the half covers. Blanks would wash a lone one out. */
  private blend(halfX: number, halfY: number): Rgba {
    const { width, height } = this.size;
    let count = 0;
    let red = 0;
    let green = 0;
    let blue = 0;
    for (let y = 2 * halfY; y < 2 * halfY + 2 && y < height; y++) {
      for (let x = 2 * halfX; x < 2 * halfX + 2 && x < width; x++) {
        const color = this.colors[x + width * y];
        if (!isPainted(color)) continue;
        count++;
        red += color & 0xff;
        green += (color >> 8) & 0xff;
        blue += (color >> 16) & 0xff;
      }
    }
    return count ? (OPAQUE | ((blue / count) << 16) | ((green / count) << 8) | (red / count)) >>> 0 : BLANK;
  }
}
