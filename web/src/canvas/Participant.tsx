import type { ItemProps } from "../items/types";
import { canvasStrings as text } from "../strings/canvas";
import { formatCountdown } from "../strings/format";
import { Button, useAction } from "../ui/Button";
import { Notice } from "../ui/notices";
import { useBitmap } from "./bitmap";
import { ColorPicker, useColor } from "./ColorPicker";
import { useCooldown } from "./cooldown";
import { usePlace } from "./place";
import type { Canvas } from "./types";
import { Viewport } from "./Viewport";

export function Participant({ id, item: canvas, view }: ItemProps<Canvas>) {
  const bitmap = useBitmap(id, canvas);
  const place = usePlace(id, view, bitmap.size);
  const { chosen } = place;
  const [color, setColor] = useColor(id, canvas.palette);
  const { leftMs, banned, paintedHere, after } = useCooldown(id, canvas);
  const [run, busy] = useAction();
  const barred = canvas.closed ? text.frozen : banned && text.banned;

  function paint() {
    if (!chosen || barred || leftMs > 0) return;
    void run(() => after(bitmap.paint({ ...chosen, color })));
  }

  const mark = chosen && { ...chosen, width: 1, height: 1, color: barred ? undefined : color };
  return (
    <div class="canvas-item participant">
      <Viewport id={id} bitmap={bitmap} place={place} mark={mark} onEnter={paint} />
      {barred ? (
        <Notice tone="warning" icon="lock">
          {barred}
        </Notice>
      ) : (
        <>
          <div class="canvas-controls">
            <ColorPicker palette={canvas.palette} value={color} onChange={setColor} />
            <div class="row">
              {!canvas.palette && (
                <Button
                  size="large"
                  icon="dropper"
                  label={text.takeColor}
                  disabled={!chosen}
                  onClick={() => chosen && setColor(bitmap.colorAt(chosen))}
                />
              )}
              <Button
                class="canvas-paint number"
                size="large"
                look={leftMs > 0 || !chosen ? "plain" : "primary"}
                icon={leftMs > 0 ? "clock" : "edit"}
                busy={busy}
                disabled={!chosen || leftMs > 0}
                onClick={paint}
              >
                {leftMs > 0 ? text.nextIn(formatCountdown(leftMs)) : chosen ? text.paintPixel : text.choosePixel}
              </Button>
            </div>
          </div>
          <small class="muted canvas-pace">{text.pace(canvas.cooldownSeconds)}</small>
          <span class="visually-hidden" role="status">
            {paintedHere && (leftMs > 0 ? text.mustWait : text.ready)}
          </span>
        </>
      )}
    </div>
  );
}
