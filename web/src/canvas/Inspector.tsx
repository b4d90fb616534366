import { useState } from "preact/hooks";
import { useLoaded } from "../core/loading";
import { read } from "../core/requests";
import { useStore } from "../core/store";
import { canvasStrings as text } from "../strings/canvas";
import { formatDateTime } from "../strings/format";
import { Button } from "../ui/Button";
import { useThrottled } from "../ui/measuring";
import { Badge, Loading, Notice } from "../ui/notices";
import { BanDialog } from "./Bans";
import type { Bitmap } from "./bitmap";
import { colorName } from "./ColorPicker";
import { Pager } from "./Pager";
import type { Point } from "./types";

const REFRESH_MS = 1000;

interface Change {
  index: number;
  action: keyof typeof text.actions;
  color: string | null;
  painter: string | null;
  at: string;
  undone: boolean;
}

function ChangeRow({ change, onBan }: { change: Change; onBan(painter: string): void }) {
  const { color, painter } = change;
  const name = color ? colorName(color) : text.unpainted;
  return (
    <li class="row">
      <span class="swatch" role="img" aria-label={name} title={name} style={{ backgroundColor: color ?? "#FFFFFF" }} />
      <span class="grow">
        <b>{painter ? text.painter(painter) : text.actions[change.action]}</b>{" "}
        <small class="muted number">{formatDateTime(change.at)}</small>
      </span>
      {change.undone && <Badge>{text.undone}</Badge>}
      {painter && (
        <Button size="small" look="danger" onClick={() => onBan(painter)}>
          {text.ban}
        </Button>
      )}
    </li>
  );
}

/** One pixel's history. Give it a key for each pixel. */
export function Inspector({ id, bitmap, pixel, bans }: { id: string; bitmap: Bitmap; pixel: Point; bans: number }) {
  const [cursor, setCursor] = useState<string>();
  const [suspect, setSuspect] = useState<string>();
  const revision = useThrottled(useStore(bitmap.revision), REFRESH_MS);
  const load = () => read<{ history: Change[]; cursor?: string }>(id, { query: "pixel", ...pixel, cursor });
  const { value: page, error } = useLoaded(load, [cursor, revision, bans]);
  if (error) return <Notice tone="error">{error.message}</Notice>;
  if (!page) return <Loading />;
  if (!page.history.length) return <p class="muted">{text.neverPainted}</p>;
  return (
    <div class="stack tight">
      <ol class="canvas-rows">
        {page.history.map((change) => (
          <ChangeRow key={change.index} change={change} onBan={setSuspect} />
        ))}
      </ol>
      <Pager cursor={cursor} next={page.cursor} labels={text.historyPages} onTurn={setCursor} />
      {suspect && <BanDialog id={id} painter={suspect} onClose={() => setSuspect(undefined)} />}
    </div>
  );
}
