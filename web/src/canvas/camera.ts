import { Store } from "../core/store";
import type { Point, Size } from "./types";

const LARGEST_SCALE = 64;
const GLIDE_MS = 250;

/** The canvas's point at the middle of the frame, and how many CSS pixels wide a canvas pixel is. */
export type Pose = Point & { scale: number };

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** Which part of a canvas a frame shows. Points in the frame count CSS pixels from its top left. */
export class Camera {
  readonly pose: Store<Pose>;
  private frame: Size = { width: 0, height: 0 };
  private glideRequest = 0;

  /** Without `start` it shows the whole canvas. */
  constructor(
    private readonly canvas: Size,
    start?: Pose,
  ) {
    this.pose = new Store(start ?? this.whole());
  }

  whole(): Pose {
    const { width, height } = this.canvas;
    return { x: width / 2, y: height / 2, scale: Math.min(this.frame.width / width, this.frame.height / height) };
  }

  resize(frame: Size) {
    const showedAll = this.pose.value.scale <= this.whole().scale;
    this.frame = frame;
    this.show(showedAll ? this.whole() : this.pose.value);
  }

  toCanvas(point: Point): Point {
    const { x, y, scale } = this.pose.value;
    return { x: x + (point.x - this.frame.width / 2) / scale, y: y + (point.y - this.frame.height / 2) / scale };
  }

  /** Zooms by `factor` and brings what was under `from` to `to`, which is a drag, a pinch or a turn of the wheel. */
  move(from: Point, to: Point, factor: number) {
    cancelAnimationFrame(this.glideRequest);
    const held = this.toCanvas(from);
    const scale = this.allowedScale(this.pose.value.scale * factor);
    this.show({
      x: held.x - (to.x - this.frame.width / 2) / scale,
      y: held.y - (to.y - this.frame.height / 2) / scale,
      scale,
    });
  }

  /** Pans as little as brings a pixel well into the frame. */
  reveal(pixel: Point) {
    cancelAnimationFrame(this.glideRequest);
    const { x, y, scale } = this.pose.value;
    const near = (middle: number, wanted: number, side: number) => {
      const reach = (side * 0.35) / scale;
      return clamp(middle, wanted + 0.5 - reach, wanted + 0.5 + reach);
    };
    this.show({ x: near(x, pixel.x, this.frame.width), y: near(y, pixel.y, this.frame.height), scale });
  }

  glideTo(target: Pose) {
    cancelAnimationFrame(this.glideRequest);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.show(target);
    const [from, to] = [this.pose.value, this.allowed(target)];
    const startMs = performance.now();
    const step = () => {
      const share = 1 - (1 - Math.min((performance.now() - startMs) / GLIDE_MS, 1)) ** 3;
      const between = (start: number, end: number) => start + (end - start) * share;
      // Changing the visible width evenly keeps the target moving in a straight line.
      const scale = 1 / between(1 / from.scale, 1 / to.scale);
      this.show(share < 1 ? { x: between(from.x, to.x), y: between(from.y, to.y), scale } : to);
      if (share < 1) this.glideRequest = requestAnimationFrame(step);
    };
    step();
  }

  private show(pose: Pose) {
    this.pose.set(this.allowed(pose));
  }

  private allowedScale(scale: number) {
    const least = this.whole().scale;
    return clamp(scale, least, Math.max(least, LARGEST_SCALE));
  }

  /** The closer the zoom, the further an edge may come into the frame, so that no pixel is stuck under a button. */
  private allowed(pose: Pose): Pose {
    const scale = this.allowedScale(pose.scale);
    const zoom = scale / this.whole().scale;
    const within = (middle: number, side: number) => clamp(middle, side / 2 / zoom ** 2, side - side / 2 / zoom ** 2);
    return { x: within(pose.x, this.canvas.width), y: within(pose.y, this.canvas.height), scale };
  }
}
