import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { canvasStrings as text } from "../strings/canvas";
import { Button } from "../ui/Button";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";
import type { Bitmap } from "./bitmap";
import { clamp } from "./camera";
import { colorName } from "./ColorPicker";
import type { Mark } from "./draw";
import { needsFraming } from "./framing";
import { listenForGestures } from "./gestures";
import { CLOSE_SCALE, linkTo } from "./links";
import type { Place } from "./place";
import { Screen } from "./Screen";
import { pixelAt, type Point } from "./types";

/** Below this scale a tap can't be meant for one pixel, so it also zooms in. */
const TAPPABLE_SCALE = 8;
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

interface ViewportProps {
  id: string;
  bitmap: Bitmap;
  place: Place;
  mark?: Mark;
  /** Keeps a tap from zooming in, for choosing large areas. */
  keepsDistance?: boolean;
  /** Gets the pixel that a tap has just chosen. */
  onTap?(pixel: Point): void;
  onEnter?(): void;
}

const middleOf = ({ x, y }: Point) => ({ x: x + 0.5, y: y + 0.5 });

/** The canvas with its pointer, touch and keyboard controls. */
export function Viewport(props: ViewportProps) {
  const { id, bitmap } = props;
  const { camera, chosen, choose } = props.place;
  const { width, height } = bitmap.size;
  const element = useRef<HTMLCanvasElement>(null);
  const [link, setLink] = useState<string>();
  const keysId = useId();
  const latest = useRef(props);
  latest.current = props;

  const focus = () => ({ ...camera.pose.value, ...(chosen && middleOf(chosen)) });
  const zoom = (factor: number) => camera.glideTo({ ...focus(), scale: camera.pose.value.scale * factor });
  const showAll = () => camera.glideTo("whole");
  const tooFar = () => camera.pose.value.scale < TAPPABLE_SCALE && !latest.current.keepsDistance;

  function tap(point: Point) {
    const pixel = pixelAt(camera.toCanvas(point));
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= width || pixel.y >= height) return;
    latest.current.place.choose(pixel);
    latest.current.onTap?.(pixel);
    if (tooFar()) camera.glideTo({ ...middleOf(pixel), scale: CLOSE_SCALE });
  }

  function step(arrow: Point, stride: number) {
    const from = chosen ?? pixelAt(camera.pose.value);
    const length = chosen ? stride : 0;
    const pixel = {
      x: clamp(from.x + arrow.x * length, 0, width - 1),
      y: clamp(from.y + arrow.y * length, 0, height - 1),
    };
    choose(pixel);
    if (!chosen && tooFar()) camera.glideTo({ ...middleOf(pixel), scale: CLOSE_SCALE });
    else camera.reveal(pixel);
  }

  function onKeyDown(event: KeyboardEvent) {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) step(arrow, event.shiftKey ? 10 : 1);
    else if (event.key === "+" || event.key === "=") zoom(2);
    else if (event.key === "-") zoom(1 / 2);
    else if (event.key === "0") showAll();
    else if (event.key === "Enter" || event.key === " ") props.onEnter?.();
    else return;
    event.preventDefault();
  }

  useLayoutEffect(() => (element.current ? listenForGestures(element.current, camera, tap) : undefined), [camera]);

  // Read when the choice moves, so that a screen reader isn't told of every stranger's pixel.
  const description = useMemo(
    () => chosen && bitmap.revision.value > 0 && text.pixelIs(chosen.x, chosen.y, colorName(bitmap.colorAt(chosen))),
    [chosen],
  );
  const controls = { role: "application", tabIndex: 0, "aria-describedby": keysId, onKeyDown } as const;
  return (
    <div class="canvas-viewport">
      <Screen element={element} bitmap={bitmap} camera={camera} mark={props.mark} controls={controls} />
      <small id={keysId} class="canvas-keys">
        {text.keys}
      </small>
      <div class="canvas-bar">
        <span class="grow number" aria-hidden="true">
          <bdi dir="ltr">{chosen && text.position(chosen.x, chosen.y)}</bdi>
        </span>
        <Button size="small" icon="plus" label={text.zoomIn} onClick={() => zoom(2)} />
        <Button size="small" icon="minus" label={text.zoomOut} onClick={() => zoom(1 / 2)} />
        {needsFraming(bitmap.size) && (
          <Button size="small" icon="eye" label={text.showPaint} onClick={() => camera.glideTo("paint")} />
        )}
        <Button size="small" icon="expand" label={text.showAll} onClick={showAll} />
        <Button size="small" icon="share" label={text.link} onClick={() => setLink(linkTo(id, focus()))} />
      </div>
      <span class="visually-hidden" role="status">
        {description}
      </span>
      {link && (
        <Dialog title={text.link} onClose={() => setLink(undefined)}>
          <CopyField label={text.link} value={link} />
        </Dialog>
      )}
    </div>
  );
}
