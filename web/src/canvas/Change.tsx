import { canvasStrings as text } from "../strings/canvas";
import { formatDateTime } from "../strings/format";
import { colorName } from "./ColorPicker";

/** A row of a pixel's history. */
export interface Change {
  index: number;
  action: keyof typeof text.actions;
  color: string | null;
  painter: string | null;
  at: string;
  undone: boolean;
}

/** Which colour, by whom and when, as the start of a row. */
export function ChangeSummary({ change: { action, color, painter, at } }: { change: Change }) {
  const name = color ? colorName(color) : text.unpainted;
  return (
    <>
      <span class="swatch" role="img" aria-label={name} title={name} style={{ backgroundColor: color ?? "#FFFFFF" }} />
      <span class="grow">
        <b>{painter ? text.painter(painter) : text.actions[action]}</b>{" "}
        <small class="muted number">{formatDateTime(at)}</small>
      </span>
    </>
  );
}
