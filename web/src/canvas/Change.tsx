import type * as api from "../api/schemas";
import { canvasStrings as text } from "../strings/canvas";
import { formatDateTime } from "../strings/format";
import { colorName } from "./ColorPicker";

export type Change = api.PixelChange;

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
