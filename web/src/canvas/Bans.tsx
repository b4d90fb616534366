import { useState } from "preact/hooks";
import { useLoaded } from "../core/loading";
import { read } from "../core/requests";
import { canvasStrings as text } from "../strings/canvas";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { Switch } from "../ui/fields";
import { type Change, ChangeSummary } from "./Change";
import { sendBan } from "./moderation";
import { Pager } from "./Pager";

/** Bans whoever made a change. It shows the change, as a history's rows may have moved just before the click. */
export function BanDialog({ id, change, onClose }: { id: string; change: Change; onClose(): void }) {
  const [rollBack, setRollBack] = useState(false);
  return (
    <FormDialog
      title={text.banTitle}
      action={rollBack ? text.banAndRollBack : text.banNow}
      danger
      onSubmit={() => sendBan(id, { painter: change.painter, rollBack }).then(onClose)}
      onClose={onClose}
    >
      <div class="row">
        <ChangeSummary change={change} />
      </div>
      <p>{text.banAdvice}</p>
      <Switch label={text.rollBack} hint={text.rollBackHint} value={rollBack} onChange={setRollBack} />
    </FormDialog>
  );
}

/** While it is open it stays, even when the last ban is lifted. */
export function BanList({ id, count, revision }: { id: string; count: number; revision?: number }) {
  const [cursor, setCursor] = useState<string>();
  const [isOpen, setOpen] = useState(false);
  const page = useLoaded(
    () => read<{ painters: string[]; cursor?: string }>(id, { query: "bans", cursor }),
    [revision, cursor],
  ).value;
  if (count === 0 && !isOpen) return null;
  return (
    <details class="more" onToggle={(event) => setOpen(event.currentTarget.open)}>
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
