import { serverFacts } from "../core/server";
import { fragment } from "../core/urls";
import type { Pose } from "./camera";
import type { Size } from "./types";

/** Pixels this large are easy to tell apart and to tap. */
export const CLOSE_SCALE = 20;

export const linkTo = (id: string, { x, y, scale }: Pose) =>
  `${serverFacts.value.url}${id}#x=${Math.floor(x)}&y=${Math.floor(y)}&zoom=${Number(scale.toPrecision(3))}`;

/** The spot that the page's address names, if it is on the canvas. */
export function linkedPose({ width, height }: Size): Pose | undefined {
  const named = fragment();
  const [x, y, zoom] = ["x", "y", "zoom"].map((name) => Number.parseFloat(named.get(name) ?? ""));
  if (!(x >= 0 && x < width && y >= 0 && y < height)) return undefined;
  return { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5, scale: zoom > 0 ? zoom : CLOSE_SCALE };
}

/** The same, but it clears the spot from the address, so that a reload doesn't pull the reader back there. */
export function takeLinkedPose(size: Size) {
  const pose = linkedPose(size);
  if (pose) history.replaceState(null, "", location.pathname + location.search);
  return pose;
}
