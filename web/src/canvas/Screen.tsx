import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useStore } from "../core/store";
import { canvasStrings as text } from "../strings/canvas";
import { useSize } from "../ui/measuring";
import { Empty, Loading } from "../ui/notices";
import type { Bitmap } from "./bitmap";
import type { Camera } from "./camera";
import { draw, type Mark } from "./draw";

interface ScreenProps {
  element: RefObject<HTMLCanvasElement>;
  bitmap: Bitmap;
  camera: Camera;
  mark?: Mark;
  /** Makes it a control. Without them it is an image. */
  controls?: JSX.CanvasHTMLAttributes<HTMLCanvasElement>;
}

/** What a camera sees of a bitmap. It is drawn at most once a frame, and only after a change. */
export function Screen({ element, bitmap, camera, mark, controls }: ScreenProps) {
  const frame = useSize(element);
  const problem = useStore(bitmap.problem);
  const [loaded, setLoaded] = useState(false);
  useLayoutEffect(() => {
    function update() {
      if (!bitmap.picture) return;
      setLoaded(true);
      camera.notePaint(bitmap.picture.coverage.bounds());
    }
    update();
    return bitmap.revision.listen(update);
  }, [bitmap]);

  useLayoutEffect(() => camera.resize(frame), [frame]);
  useLayoutEffect(() => {
    let request = 0;
    const drawNow = () => {
      request = 0;
      if (element.current) draw(element.current, bitmap, camera.pose.value, mark);
    };
    const drawSoon = () => void (request ||= requestAnimationFrame(drawNow));
    const stops = [bitmap.revision.listen(drawSoon), camera.pose.listen(drawSoon), () => cancelAnimationFrame(request)];
    drawNow();
    return () => stops.forEach((stop) => stop());
  }, [frame, devicePixelRatio, JSON.stringify(mark)]);

  return (
    <div class="canvas-frame">
      <canvas
        ref={element}
        width={Math.round(frame.width * devicePixelRatio)}
        height={Math.round(frame.height * devicePixelRatio)}
        role="img"
        aria-label={text.canvasLabel(bitmap.size.width, bitmap.size.height)}
        {...controls}
      />
      {!loaded && (problem ? <Empty icon="warning" title={problem.message} /> : <Loading />)}
    </div>
  );
}
