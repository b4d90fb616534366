import { useState } from "preact/hooks";
import { canvasStrings as text } from "../strings/canvas";
import { Button, useAction } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { colorName } from "./ColorPicker";
import { sendFill } from "./moderation";
import { type Point, type Rectangle } from "./types";

export function rectangleBetween(a: Point, b: Point): Rectangle {
  return {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(a.x - b.x) + 1,
    height: Math.abs(a.y - b.y) + 1,
  };
}

interface Cover {
  area: Rectangle;
  /** `null` erases. */
  color: string | null;
}

function CoverDialog({ area, color, onConfirm, onClose }: Cover & { onConfirm(): void; onClose(): void }) {
  const { x, y, width, height } = area;
  const size = text.rectangle(width, height);
  return (
    <FormDialog
      title={color ? text.fillTitle(size, colorName(color)) : text.eraseTitle(size)}
      action={color ? text.fill : text.erase}
      danger
      onSubmit={onConfirm}
      onClose={onClose}
    >
      <p>{text.coverConsequence(text.position(x, y), text.position(x + width - 1, y + height - 1))}</p>
    </FormDialog>
  );
}

interface FillerProps {
  id: string;
  /** Absent until both corners are chosen. */
  area?: Rectangle;
  started: boolean;
  color: string;
  onDone(): void;
}

export function Filler({ id, area, started, color, onDone }: FillerProps) {
  const [asked, setAsked] = useState<Cover>();
  const [run, busy] = useAction();
  function cover({ area, color }: Cover) {
    setAsked(undefined);
    void run(() => sendFill(id, area, color).then(onDone));
  }
  return (
    <div class="row wrap">
      <span class="grow muted" role="status">
        {area ? text.rectangle(area.width, area.height) : started ? text.secondCorner : text.firstCorner}
      </span>
      <Button disabled={!area || busy} onClick={() => setAsked(area && { area, color: null })}>
        {text.erase}
      </Button>
      <Button look="primary" disabled={!area || busy} onClick={() => setAsked(area && { area, color })}>
        {text.fill}
      </Button>
      {asked && <CoverDialog {...asked} onConfirm={() => cover(asked)} onClose={() => setAsked(undefined)} />}
    </div>
  );
}
