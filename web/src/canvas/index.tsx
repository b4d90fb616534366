import { useMemo, useRef } from "preact/hooks";
import type { ItemProps } from "../items/types";
import { useBitmap } from "./bitmap";
import { Camera } from "./camera";
import "./canvas.css";
import { Host } from "./Host";
import { linkedPose } from "./links";
import { Participant } from "./Participant";
import { Screen } from "./Screen";
import type { Canvas } from "./types";

export { CreateFields } from "./Settings";

/** For the projector and the overlay: what is painted, or the spot that the address names. */
function Display({ id, item: canvas }: ItemProps<Canvas>) {
  const bitmap = useBitmap(id, canvas);
  const camera = useMemo(() => new Camera(bitmap.size, linkedPose(bitmap.size)), [bitmap]);
  return <Screen element={useRef<HTMLCanvasElement>(null)} bitmap={bitmap} camera={camera} />;
}

const VIEWS = { participant: Participant, host: Host, projector: Display, overlay: Display };

export function Item(props: ItemProps<Canvas>) {
  const View = VIEWS[props.view];
  return <View {...props} />;
}
