import { useState } from "preact/hooks";
import { useLoaded } from "../core/loading";
import { read } from "../core/requests";
import { useStore } from "../core/store";
import { canvasStrings as text } from "../strings/canvas";
import { Button } from "../ui/Button";
import { useThrottled } from "../ui/measuring";
import { Badge, Loading, Notice } from "../ui/notices";
import { BanDialog } from "./Bans";
import type { Bitmap } from "./bitmap";
import { type Change, ChangeSummary } from "./Change";
import { Pager } from "./Pager";
import type { Point } from "./types";

const REFRESH_MS = 1000;

interface InspectorProps {
  id: string;
  bitmap: Bitmap;
  pixel: Point;
  banRevision?: number;
}

/** One pixel's history. Give it a key for each pixel. */
export function Inspector({ id, bitmap, pixel, banRevision }: InspectorProps) {
  const [cursor, setCursor] = useState<string>();
  const [suspect, setSuspect] = useState<Change>();
  const revision = useThrottled(useStore(bitmap.revision), REFRESH_MS);
  const load = () => read<{ history: Change[]; cursor?: string }>(id, { query: "pixel", ...pixel, cursor });
  const { value: page, error } = useLoaded(load, [cursor, revision, banRevision]);
  if (error) return <Notice tone="error">{error.message}</Notice>;
  if (!page) return <Loading />;
  if (!page.history.length) return <p class="muted">{text.neverPainted}</p>;
  return (
    <div class="stack tight">
      <ol class="canvas-rows">
        {page.history.map((change) => (
          <li key={change.index} class="row">
            <ChangeSummary change={change} />
            {change.undone && <Badge>{text.undone}</Badge>}
            {change.painter && (
              <Button size="small" look="danger" onClick={() => setSuspect(change)}>
                {text.ban}
              </Button>
            )}
          </li>
        ))}
      </ol>
      <Pager cursor={cursor} next={page.cursor} labels={text.historyPages} onTurn={setCursor} />
      {suspect && <BanDialog id={id} change={suspect} onClose={() => setSuspect(undefined)} />}
    </div>
  );
}
