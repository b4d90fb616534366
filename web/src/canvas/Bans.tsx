import { useState } from "preact/hooks";
import { useLoaded } from "../core/loading";
import { read, write } from "../core/requests";
import { canvasStrings as text } from "../strings/canvas";
import { strings } from "../strings/common";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Switch } from "../ui/fields";
import { canvasPath } from "./types";

const sendBan = (id: string, ban: object) => write("POST", `${canvasPath(id)}/bans`, ban);

export function BanDialog({ id, painter, onClose }: { id: string; painter: string; onClose(): void }) {
  const [rollBack, setRollBack] = useState(true);
  return (
    <Dialog title={text.painter(painter)} onClose={onClose}>
      <p>{text.banAdvice}</p>
      <Switch label={text.rollBack} hint={text.rollBackHint} value={rollBack} onChange={setRollBack} />
      <div class="row end">
        <Button onClick={onClose}>{strings.cancel}</Button>
        <Button look="danger" onClick={() => sendBan(id, { painter, rollBack }).then(onClose)}>
          {text.banNow}
        </Button>
      </div>
    </Dialog>
  );
}

export function BanList({ id, count }: { id: string; count: number }) {
  const [cursor, setCursor] = useState<string>();
  const page = useLoaded(
    () => read<{ painters: string[]; cursor?: string }>(id, { query: "bans", cursor }),
    [count, cursor],
  ).value;
  return (
    <details class="more">
      <summary>{text.bans(count)}</summary>
      <ul class="canvas-rows">
        {page?.painters.map((painter) => (
          <li key={painter} class="row spread">
            {text.painter(painter)}
            <Button size="small" onClick={() => sendBan(id, { painter, banned: false })}>
              {text.liftBan}
            </Button>
          </li>
        ))}
      </ul>
      <div class="row">
        {cursor && (
          <Button size="small" onClick={() => setCursor(undefined)}>
            {text.firstBans}
          </Button>
        )}
        {page?.cursor && (
          <Button size="small" onClick={() => setCursor(page.cursor)}>
            {text.moreBans}
          </Button>
        )}
      </div>
    </details>
  );
}
