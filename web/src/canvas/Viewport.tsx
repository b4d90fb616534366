import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { canvasStrings as text } from "../strings/canvas";
import { Button } from "../ui/Button";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";
import type { Bitmap } from "./bitmap";
import { Camera, clamp } from "./camera";
import { colorName } from "./ColorPicker";
import type { Mark } from "./draw";
import { listenForGestures } from "./gestures";
import { CLOSE_SCALE, linkedPose, linkTo } from "./links";
import { Screen } from "./Screen";
import type { Point } from "./types";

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
  chosen?: Point;
  mark?: Mark;
  /** Keeps a tap from zooming in, for choosing large areas. */
  keepsDistance?: boolean;
  onChoose(pixel: Point): void;
  /** Follows `onChoose` for a tap. */
  onTap?(pixel: Point): void;
  onEnter?(): void;
}

const pixelAt = ({ x, y }: Point) => ({ x: Math.floor(x), y: Math.floor(y) });
const middleOf = ({ x, y }: Point) => ({ x: x + 0.5, y: y + 0.5 });

/** The canvas with its pointer, touch and keyboard controls. */
export function Viewport(props: ViewportProps) {
  const { id, bitmap, chosen } = props;
  const { width, height } = bitmap.size;
  const element = useRef<HTMLCanvasElement>(null);
  const camera = useMemo(() => new Camera(bitmap.size, linkedPose(bitmap.size)), [bitmap]);
  const [link, setLink] = useState<string>();
  const keysId = useId();
  const latest = useRef(props);
  latest.current = props;

  const focus = () => ({ ...camera.pose.value, ...(chosen && middleOf(chosen)) });
  const zoom = (factor: number) => camera.glideTo({ ...focus(), scale: camera.pose.value.scale * factor });
  const showAll = () => camera.glideTo(camera.whole());
  const tooFar = () => camera.pose.value.scale < TAPPABLE_SCALE && !latest.current.keepsDistance;

  function tap(point: Point) {
    const pixel = pixelAt(camera.toCanvas(point));
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= width || pixel.y >= height) return;
    latest.current.onChoose(pixel);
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
    props.onChoose(pixel);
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
  useLayoutEffect(() => {
    const followLink = (event?: Event) => {
      const pose = linkedPose(bitmap.size);
      if (pose) latest.current.onChoose(pixelAt(pose));
      if (pose && event) camera.glideTo(pose);
    };
    followLink();
    addEventListener("hashchange", followLink);
    return () => removeEventListener("hashchange", followLink);
  }, [camera]);

  // Read when the choice moves, so that a screen reader isn't told of every stranger's pixel.
  const description = useMemo(
    () => chosen && bitmap.revision.value > 0 && text.pixelIs(chosen.x, chosen.y, colorName(bitmap.colorAt(chosen))),
    [chosen],
  );
  const controls = { role: "application", tabIndex: 0, "aria-describedby": keysId, onKeyDown } as const;
  return (
    <>
      <Screen element={element} bitmap={bitmap} camera={camera} mark={props.mark} controls={controls}>
        {chosen && (
          <span class="canvas-position number" dir="ltr" aria-hidden="true">
            {text.position(chosen.x, chosen.y)}
          </span>
        )}
        <small id={keysId} class="canvas-keys">
          {text.keys}
        </small>
        <div class="canvas-buttons">
          <Button size="small" icon="plus" label={text.zoomIn} onClick={() => zoom(2)} />
          <Button size="small" icon="minus" label={text.zoomOut} onClick={() => zoom(1 / 2)} />
          <Button size="small" icon="expand" label={text.showAll} onClick={showAll} />
          <Button size="small" icon="share" label={text.link} onClick={() => setLink(linkTo(id, focus()))} />
        </div>
        <span class="visually-hidden" role="status">
          {description}
        </span>
      </Screen>
      {link && (
        <Dialog title={text.link} onClose={() => setLink(undefined)}>
          <CopyField label={text.link} value={link} />
        </Dialog>
      )}
    </>
  );
}
