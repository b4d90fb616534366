import { useState } from "preact/hooks";
import { useLoaded } from "../core/loading";
import { read, write } from "../core/requests";
import { itemPath } from "../items/types";
import { canvasStrings as text } from "../strings/canvas";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { Switch } from "../ui/fields";
import { Pager } from "./Pager";

const sendBan = (id: string, ban: object) => write("POST", `${itemPath(id)}/bans`, ban);

export function BanDialog({ id, painter, onClose }: { id: string; painter: string; onClose(): void }) {
  const [rollBack, setRollBack] = useState(true);
  return (
    <FormDialog
      title={text.painter(painter)}
      action={text.banNow}
      danger
      onSubmit={() => sendBan(id, { painter, rollBack }).then(onClose)}
      onClose={onClose}
    >
      <p>{text.banAdvice}</p>
      <Switch label={text.rollBack} hint={text.rollBackHint} value={rollBack} onChange={setRollBack} />
    </FormDialog>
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
      <Pager cursor={cursor} next={page?.cursor} labels={text.banPages} onTurn={setCursor} />
    </details>
  );
}
