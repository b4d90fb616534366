import { write } from "../core/requests";
import { MOST_FILLED_AT_ONCE } from "../items/limits";
import { itemPath } from "../items/types";
import { canvasStrings as text } from "../strings/canvas";
import { Button } from "../ui/Button";
import { confirmAction } from "../ui/Dialog";
import { type Point, type Rectangle } from "./types";

export function rectangleBetween(a: Point, b: Point): Rectangle {
  return {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(a.x - b.x) + 1,
    height: Math.abs(a.y - b.y) + 1,
  };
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
  async function cover(action: string, newColor: string | null) {
    if (!area || !(await confirmAction(text.coverTitle(area.width, area.height), text.coverConsequence, action)))
      return;
    const rows = Math.floor(MOST_FILLED_AT_ONCE / area.width);
    for (let row = 0; row < area.height; row += rows) {
      const strip = { ...area, y: area.y + row, height: Math.min(rows, area.height - row) };
      await write("POST", `${itemPath(id)}/fills`, { ...strip, color: newColor });
    }
    onDone();
  }
  return (
    <div class="row wrap">
      <span class="grow muted" role="status">
        {area ? text.rectangle(area.width, area.height) : started ? text.secondCorner : text.firstCorner}
      </span>
      <Button disabled={!area} onClick={() => cover(text.erase, null)}>
        {text.erase}
      </Button>
      <Button look="primary" disabled={!area} onClick={() => cover(text.fill, color)}>
        {text.fill}
      </Button>
    </div>
  );
}
