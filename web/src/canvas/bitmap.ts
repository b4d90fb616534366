import { useLayoutEffect, useMemo } from "preact/hooks";
import { subscribe } from "../core/channels";
import { type Refusal, sleep } from "../core/errors";
import { httpGet } from "../core/http";
import type { NodeMessage } from "../core/nodes";
import { write } from "../core/requests";
import { Store } from "../core/store";
import { itemPath } from "../items/types";
import { Coverage } from "./coverage";
import { Raster, toHex, toRgba } from "./raster";
import { imagePath, type Point, type Size } from "./types";

const WHITE = "#FFFFFF";
const RELOAD_PAUSE_MS = 1000;

type Placement = Point & { color: string };

export interface Picture {
  raster: Raster;
  coverage: Coverage;
}

/** The page's copy of a canvas: an image, and then every change after it. */
export class Bitmap {
  /** Absent until the image has loaded. */
  picture?: Picture;
  /** Rises with each change. It is 0 until the image has loaded. */
  readonly revision = new Store(0);
  /** Why the image has not loaded yet. */
  readonly problem = new Store<Refusal | undefined>(undefined);
  /** This page's pixels that await an answer. They are drawn over the copy, so a refusal leaves nothing behind. */
  readonly unconfirmed = new Set<Placement>();
  private seq = 0;

  constructor(
    private readonly id: string,
    readonly size: Size,
  ) {}

  colorAt(pixel: Point) {
    return this.picture ? toHex(this.picture.raster.at(pixel)) : WHITE;
  }

  /** Shows the pixel at once, and takes it back if the server refuses. Resolves with the server's time of painting. */
  async paint(placement: Placement) {
    this.unconfirmed.add(placement);
    this.changed();
    try {
      const answer = await write<{ seq: number; paintedAtMs: number }>(
        "POST",
        `${itemPath(this.id)}/pixels`,
        placement,
      );
      if (answer.seq > this.seq) this.set(placement.x, placement.y, placement.color);
      return answer.paintedAtMs;
    } finally {
      this.unconfirmed.delete(placement);
      this.changed();
    }
  }

  /** Keeps the copy equal to the server's until the returned function is called. */
  follow() {
    let stopped = false;
    let unsubscribe: (() => void) | undefined;
    const run = async () => {
      while (!stopped) {
        try {
          await this.load();
          if (!stopped) await new Promise<void>((lost) => (unsubscribe = this.watch(lost)));
        } catch (error) {
          this.problem.set(error as Refusal);
        }
        unsubscribe?.();
        unsubscribe = undefined;
        await sleep(Math.random() * RELOAD_PAUSE_MS + (this.problem.value ? RELOAD_PAUSE_MS : 0));
      }
    };
    void run();
    return () => {
      stopped = true;
      unsubscribe?.();
    };
  }

  private async load() {
    const response = await httpGet(imagePath(this.id));
    const image = await createImageBitmap(await response.blob(), { colorSpaceConversion: "none" });
    const raster = Raster.of(image);
    this.picture = { raster, coverage: new Coverage(raster) };
    image.close();
    this.seq = Number(response.headers.get("Plenum-Seq"));
    this.problem.set(undefined);
    this.revision.set(this.revision.value + 1);
  }

  /** Calls `lost` when the server can't go on from this copy. */
  private watch(lost: () => void) {
    const position = { since: this.seq };
    let following = true;
    const onMessage = (message: NodeMessage<Record<string, string | null>>) => {
      following &&= !message.snapshot;
      if (!following) return lost();
      const { width } = this.size;
      for (const [key, color] of Object.entries(message.fields ?? {})) {
        this.set(Number(key) % width, Math.floor(Number(key) / width), color ?? WHITE);
      }
      position.since = this.seq = message.seq;
      this.changed();
    };
    return subscribe(`poll/nodes/${this.id}/pixels`, { onMessage, onRefusal: lost }, position);
  }

  private set(x: number, y: number, color: string) {
    if (!this.picture) return;
    const { raster, coverage } = this.picture;
    const rgba = toRgba(color);
    coverage.note(x, y, raster.at({ x, y }), rgba);
    raster.set(x, y, rgba);
  }

  private changed() {
    if (this.revision.value) this.revision.set(this.revision.value + 1);
  }
}

export function useBitmap(id: string, { width, height }: Size) {
  const bitmap = useMemo(() => new Bitmap(id, { width, height }), [id]);
  useLayoutEffect(() => bitmap.follow(), [bitmap]);
  return bitmap;
}
