import { Store } from "../core/store";
import { framing } from "./framing";
import type { Point, Rectangle, Size } from "./types";

const LARGEST_SCALE = 64;
const GLIDE_MS = 250;

/** The canvas's point at the middle of the frame, and how many CSS pixels wide a canvas pixel is. */
export type Pose = Point & { scale: number };

/** What a camera is to show, whatever the size of its frame. */
export type Aim = "paint" | "whole" | Pose;

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** Which part of a canvas a frame shows. Points in the frame count CSS pixels from its top left. */
export class Camera {
  readonly aim: Store<Aim>;
  /** It follows the aim. Its scale is 0 until there is a frame. */
  readonly pose = new Store<Pose>({ x: 0, y: 0, scale: 0 });
  private frame: Size = { width: 0, height: 0 };
  private painted?: Rectangle;
  private glideRequest = 0;

  constructor(
    private readonly canvas: Size,
    aim: Aim = "paint",
  ) {
    this.aim = new Store(aim);
  }

  /** A frame without an area is a hidden one, which changes nothing. */
  resize(frame: Size) {
    if (!frame.width || !frame.height) return;
    this.frame = frame;
    this.show();
  }

  /** Says where the paint now is. */
  notePaint(bounds?: Rectangle) {
    const before = this.painted;
    this.painted = framing(this.canvas, bounds);
    if (this.aim.value !== "paint" || JSON.stringify(before) === JSON.stringify(this.painted)) return;
    if (before) this.glideTo("paint");
    else this.show();
  }

  /** Stops following the paint, so that the picture stays put under someone who is working on it. */
  hold() {
    if (this.aim.value === "paint" && this.pose.value.scale) this.jumpTo(this.pose.value);
  }

  toCanvas(point: Point): Point {
    const { x, y, scale } = this.pose.value;
    return { x: x + (point.x - this.frame.width / 2) / scale, y: y + (point.y - this.frame.height / 2) / scale };
  }

  /** Zooms by `factor` and brings what was under `from` to `to`, which is a drag, a pinch or a turn of the wheel. */
  move(from: Point, to: Point, factor: number) {
    if (!this.pose.value.scale) return;
    const held = this.toCanvas(from);
    const scale = this.allowedScale(this.pose.value.scale * factor);
    this.jumpTo({
      x: held.x - (to.x - this.frame.width / 2) / scale,
      y: held.y - (to.y - this.frame.height / 2) / scale,
      scale,
    });
  }

  /** Pans as little as brings a pixel well into the frame. */
  reveal(pixel: Point) {
    const { x, y, scale } = this.pose.value;
    const near = (middle: number, wanted: number, side: number) => {
      const reach = (side * 0.35) / scale;
      return clamp(middle, wanted + 0.5 - reach, wanted + 0.5 + reach);
    };
    this.jumpTo({ x: near(x, pixel.x, this.frame.width), y: near(y, pixel.y, this.frame.height), scale });
  }

  glideTo(aim: Aim) {
    const from = this.pose.value;
    this.jumpTo(aim);
    if (!from.scale || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const to = this.pose.value;
    const startMs = performance.now();
    const step = () => {
      const share = 1 - (1 - Math.min((performance.now() - startMs) / GLIDE_MS, 1)) ** 3;
      const between = (start: number, end: number) => start + (end - start) * share;
      // Changing the visible width evenly keeps the target moving in a straight line.
      const scale = 1 / between(1 / from.scale, 1 / to.scale);
      this.pose.set(share < 1 ? this.allowed({ x: between(from.x, to.x), y: between(from.y, to.y), scale }) : to);
      if (share < 1) this.glideRequest = requestAnimationFrame(step);
    };
    step();
  }

  private jumpTo(aim: Aim) {
    // Whoever has zoomed all the way out still wants the whole canvas once the frame has shrunk.
    this.aim.set(typeof aim === "object" && aim.scale <= this.scaleFor(this.canvas) ? "whole" : aim);
    this.show();
  }

  private show() {
    cancelAnimationFrame(this.glideRequest);
    if (this.frame.width) this.pose.set(this.allowed(this.poseFor(this.aim.value)));
  }

  private poseFor(aim: Aim): Pose {
    if (typeof aim === "object") return aim;
    const area = (aim === "paint" && this.painted) || { x: 0, y: 0, ...this.canvas };
    const scale = this.scaleFor(area);
    // What the frame has to spare shows more of the canvas, and not what lies past its edge.
    const inside = (middle: number, seen: number, side: number) =>
      seen < side ? clamp(middle, seen / 2, side - seen / 2) : side / 2;
    return {
      x: inside(area.x + area.width / 2, this.frame.width / scale, this.canvas.width),
      y: inside(area.y + area.height / 2, this.frame.height / scale, this.canvas.height),
      scale,
    };
  }

  private scaleFor({ width, height }: Size) {
    return Math.min(this.frame.width / width, this.frame.height / height);
  }

  private allowedScale(scale: number) {
    const least = this.scaleFor(this.canvas);
    return clamp(scale, least, Math.max(least, LARGEST_SCALE));
  }

  /** The closer the zoom, the further an edge may come into the frame, so that a pixel there can be in the middle. */
  private allowed(pose: Pose): Pose {
    const scale = this.allowedScale(pose.scale);
    const zoom = scale / this.scaleFor(this.canvas);
    const within = (middle: number, side: number) => clamp(middle, side / 2 / zoom ** 2, side - side / 2 / zoom ** 2);
    return { x: within(pose.x, this.canvas.width), y: within(pose.y, this.canvas.height), scale };
  }
}
