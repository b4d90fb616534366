import { isPainted, type Raster, type Rgba } from "./raster";
import type { Point, Rectangle } from "./types";

/** Up to this many painted pixels can be drawn one by one in each frame. */
const FEW = 1000;

/** The first place with a count, and the length from there to the last. */
function spanOf(counts: Uint16Array) {
  const first = counts.findIndex(Boolean);
  let end = counts.length;
  while (!counts[end - 1]) end--;
  return [first, end - first];
}

/** Where a raster is painted. */
export class Coverage {
  private readonly inColumn: Uint16Array;
  private readonly inRow: Uint16Array;
  private count = 0;
  /** The painted pixels' indexes, once they have been asked for and for as long as they are few. */
  private listed?: Set<number>;

  constructor(private readonly raster: Raster) {
    this.inColumn = new Uint16Array(raster.size.width);
    this.inRow = new Uint16Array(raster.size.height);
    this.raster.visitPainted((x, y) => this.tally(x, y, 1));
  }

  /** Call it for each change to the raster. */
  note(x: number, y: number, before: Rgba, after: Rgba) {
    if (isPainted(before) === isPainted(after)) return;
    this.tally(x, y, isPainted(after) ? 1 : -1);
    const index = x + this.inColumn.length * y;
    if (this.count > FEW) this.listed = undefined;
    else if (isPainted(after)) this.listed?.add(index);
    else this.listed?.delete(index);
  }

  /** The smallest rectangle that holds all the paint, if there is any. */
  bounds(): Rectangle | undefined {
    if (!this.count) return undefined;
    const [[x, width], [y, height]] = [spanOf(this.inColumn), spanOf(this.inRow)];
    return { x, y, width, height };
  }

  /** Every painted pixel if they are few, and otherwise none. */
  few(): Point[] {
    if (this.count > FEW) return [];
    const { width } = this.raster.size;
    if (!this.listed) {
      const listed = (this.listed = new Set());
      this.raster.visitPainted((x, y) => listed.add(x + width * y));
    }
    return [...this.listed].map((index) => ({ x: index % width, y: Math.floor(index / width) }));
  }

  private tally(x: number, y: number, change: number) {
    this.inColumn[x] += change;
    this.inRow[y] += change;
    this.count += change;
  }
}
