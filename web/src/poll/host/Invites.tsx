import { useState } from "preact/hooks";
import { download, getJson } from "../../core/http";
import { useLoaded } from "../../core/loading";
import { write } from "../../core/requests";
import { MOST_INVITES_AT_ONCE } from "../../items/limits";
import { useJoinLink } from "../../stage/Joining";
import { pollHostStrings as text } from "../../strings/pollHost";
import { Button } from "../../ui/Button";
import { confirmAction } from "../../ui/Dialog";
import { Form, NumberField, TextField } from "../../ui/fields";
import { useThrottled } from "../../ui/measuring";
import { showToast } from "../../ui/toasts";
import type { Poll } from "../types";
import { printSlips } from "./slips";

const MOST_PRINTED = 1000;

export function Invites({ id, poll, voters }: { id: string; poll: Poll; voters?: number }) {
  const path = `api/polls/${id}/invites`;
  const [count, setCount] = useState<number | undefined>(30);
  const [made, setMade] = useState<string[]>([]);
  const [code, setCode] = useState("");
  const [revocations, setRevocations] = useState(0);
  const { link } = useJoinLink(id);
  const use = useLoaded<{ issued: number; used: number; revoked: number }>(
    () => getJson(path),
    [made, revocations, useThrottled(voters, 1000)],
  ).value;

  const make = async () => setMade((await write<{ invites: string[] }>("POST", `/${path}`, { count })).invites);

  async function revoke(body: object) {
    showToast(text.revoked((await write<{ revoked: number }>("POST", `/${path}/revoke`, body)).revoked));
    setRevocations(revocations + 1);
    setCode("");
  }

  async function revokeUnused() {
    if (await confirmAction(text.revokeUnusedTitle, text.revokeUnusedConsequence, text.revokeUnused))
      await revoke({ unused: true });
  }

  return (
    <section class="stack divided">
      <div class="row spread wrap">
        <h3>{text.invites}</h3>
        {use && <p class="muted number">{text.inviteUse(use.issued, use.used, use.revoked)}</p>}
      </div>
      {!poll.closed && (
        <Form class="inline-form" onSubmit={make}>
          <NumberField label={text.inviteCount} min={1} max={MOST_INVITES_AT_ONCE} value={count} onChange={setCount} />
          <Button look="primary" submit disabled={!count}>
            {text.makeInvites}
          </Button>
        </Form>
      )}
      {Boolean(use?.issued) && (
        <div class="row wrap">
          <Button size="small" icon="download" onClick={() => download(`${path}.csv`, `${id}-invites.csv`)}>
            {text.downloadInvites}
          </Button>
          {made.length > 0 && made.length <= MOST_PRINTED && (
            <Button size="small" onClick={() => printSlips(poll.title, link, made)}>
              {text.printInvites(made.length)}
            </Button>
          )}
          {made.length > MOST_PRINTED && <small class="muted">{text.printLimit(MOST_PRINTED)}</small>}
        </div>
      )}
      {Boolean(use?.issued) && !poll.closed && (
        <Form class="inline-form" onSubmit={() => revoke({ invites: [code] })}>
          <TextField label={text.revokeCode} value={code} onChange={setCode} required />
          <Button submit>{text.revoke}</Button>
          <Button look="danger" onClick={revokeUnused}>
            {text.revokeUnused}
          </Button>
        </Form>
      )}
    </section>
  );
}
