import { useContext, useState } from "preact/hooks";
import { download } from "../core/http";
import { write } from "../core/requests";
import { IsHost } from "../host/role";
import { itemPath, type ItemProps } from "../items/types";
import { canvasStrings as text } from "../strings/canvas";
import { Button } from "../ui/Button";
import { Segments } from "../ui/fields";
import { Notice } from "../ui/notices";
import { showError } from "../ui/toasts";
import { BanList } from "./Bans";
import { useBitmap } from "./bitmap";
import { ColorPicker, useColor } from "./ColorPicker";
import { Filler, rectangleBetween } from "./Filler";
import { Inspector } from "./Inspector";
import { settled } from "./moderation";
import { useKept, usePlace } from "./place";
import { SettingsDialog } from "./Settings";
import { type Canvas, imagePath, type Point } from "./types";
import { Viewport } from "./Viewport";

type Tool = keyof typeof text.tools;

function Toolbar({ id, canvas }: { id: string; canvas: Canvas }) {
  const [editing, setEditing] = useState(false);
  const isHost = useContext(IsHost);
  const { closed } = canvas;
  return (
    <div class="row wrap">
      {isHost && (
        <>
          <Button
            size="small"
            icon={closed ? "unlock" : "lock"}
            onClick={() => write("PATCH", itemPath(id), { closed: !closed })}
          >
            {closed ? text.unfreeze : text.freeze}
          </Button>
          <Button size="small" icon="settings" onClick={() => setEditing(true)}>
            {text.settings}
          </Button>
          <Button size="small" icon="download" onClick={() => download(`api/canvases/${id}/history.csv`)}>
            {text.history}
          </Button>
        </>
      )}
      <Button
        size="small"
        icon="download"
        onClick={() => settled(id).then(() => download(imagePath(id), `${canvas.title}.png`))}
      >
        {text.image}
      </Button>
      <small class="muted">{closed ? text.frozen : text.pace(canvas.cooldownSeconds)}</small>
      {editing && <SettingsDialog id={id} canvas={canvas} onClose={() => setEditing(false)} />}
    </div>
  );
}

export function Host({ id, item: canvas, view }: ItemProps<Canvas>) {
  const bitmap = useBitmap(id, canvas);
  const place = usePlace(id, view, bitmap.size);
  const { chosen } = place;
  const [tool = "inspect", setTool] = useKept<Tool>(`tool:${id}`);
  const [corners, setCorners] = useState<Point[]>([]);
  const palette = tool === "fill" ? undefined : canvas.palette;
  const [color, setColor] = useColor(id, palette);

  const paint = () => chosen && bitmap.paint({ ...chosen, color }).catch(showError);
  const addCorner = (pixel?: Point) =>
    pixel && setCorners((before) => (before.length === 1 ? [...before, pixel] : [pixel]));
  function takeTool(taken: Tool) {
    setTool(taken);
    setCorners([]);
  }
  const [first = chosen, second = chosen] = corners;
  const area = first && second && rectangleBetween(first, second);

  return (
    <div class="canvas-item host">
      <Toolbar id={id} canvas={canvas} />
      <Viewport
        id={id}
        bitmap={bitmap}
        place={place}
        mark={area && { ...area, color: tool === "inspect" ? undefined : color }}
        keepsDistance={tool === "fill"}
        onTap={tool === "fill" ? addCorner : undefined}
        onEnter={{ inspect: undefined, paint, fill: () => addCorner(chosen) }[tool]}
      />
      {canvas.rollbacks > 0 && <Notice icon="again">{text.rollingBack}</Notice>}
      <Segments label={text.tool} choices={text.tools} value={tool} onChange={takeTool} />
      {tool === "inspect" && !chosen && <p class="muted">{text.inspectHint}</p>}
      {tool === "inspect" && chosen && (
        <Inspector
          key={`${chosen.x} ${chosen.y}`}
          id={id}
          bitmap={bitmap}
          pixel={chosen}
          banRevision={canvas.banRevision}
        />
      )}
      {tool !== "inspect" && (
        <div class="stack">
          <ColorPicker palette={palette} value={color} onChange={setColor} />
          {tool === "fill" ? (
            <Filler
              id={id}
              area={corners.length === 2 ? area : undefined}
              started={corners.length > 0}
              color={color}
              onDone={() => setCorners([])}
            />
          ) : (
            <Button look="primary" icon="edit" disabled={!chosen || canvas.closed} onClick={paint}>
              {chosen ? text.paintPixel : text.choosePixel}
            </Button>
          )}
        </div>
      )}
      <BanList id={id} count={canvas.bans} revision={canvas.banRevision} />
    </div>
  );
}
