import { useState } from "preact/hooks";
import { download, getJson } from "../../core/http";
import { useLoaded } from "../../core/loading";
import { write } from "../../core/requests";
import { INVITES_COUNT_MOST, INVITE_PAGE_CODES_MOST } from "../../api/limits";
import { pollHostStrings as text } from "../../strings/pollHost";
import { Button } from "../../ui/Button";
import { confirmAction } from "../../ui/Dialog";
import { Form, NumberField, TextField } from "../../ui/fields";
import { useThrottled } from "../../ui/measuring";
import { showToast } from "../../ui/toasts";
import type { Poll } from "../types";
import { type ListedCode, printSlips } from "./slips";

interface Range {
  from?: number;
  to?: number;
}

/** Any codes can be printed again, by their numbers. Revoked ones are left out. */
function Printing({
  id,
  title,
  range,
  issued,
  onChange,
}: {
  id: string;
  title: string;
  range: Range;
  issued: number;
  onChange(range: Range): void;
}) {
  const { from = 1, to = Math.min(issued, from + INVITE_PAGE_CODES_MOST - 1) } = range;
  async function print() {
    const { codes } = await getJson<{ codes: ListedCode[] }>(`api/polls/${id}/invites/codes?from=${from}`);
    const valid = codes.filter(({ number, revoked }) => number <= to && !revoked);
    if (valid.length) printSlips(id, title, valid);
    else showToast(text.allRevoked, true);
  }
  return (
    <Form class="inline-form" onSubmit={print}>
      <NumberField
        label={text.printFrom}
        min={1}
        max={issued}
        placeholder="1"
        value={range.from}
        onChange={(number) => onChange({ ...range, from: number })}
      />
      <NumberField
        label={text.printTo}
        min={from}
        max={Math.min(issued, from + INVITE_PAGE_CODES_MOST - 1)}
        placeholder={String(to)}
        value={range.to}
        onChange={(number) => onChange({ ...range, to: number })}
      />
      <Button submit>{text.printInvites}</Button>
    </Form>
  );
}

export function Invites({ id, poll, voters }: { id: string; poll: Poll; voters?: number }) {
  const path = `api/polls/${id}/invites`;
  const [count, setCount] = useState<number | undefined>(30);
  const [range, setRange] = useState<Range>({});
  const [code, setCode] = useState("");
  const [changes, setChanges] = useState(0);
  const use = useLoaded<{ issued: number; used: number; revoked: number }>(
    () => getJson(path),
    [changes, useThrottled(voters, 1000)],
  ).value;

  async function make() {
    const { invites } = await write<{ invites: string[] }>("POST", `/${path}`, { count });
    const { issued } = await getJson<{ issued: number }>(path);
    setRange({ from: issued - invites.length + 1 });
    setChanges((number) => number + 1);
  }

  async function revoke(body: object, ifNone: string) {
    const { revoked } = await write<{ revoked: number }>("POST", `/${path}/revoke`, body);
    showToast(revoked ? text.revoked(revoked) : ifNone, !revoked);
    setChanges((number) => number + 1);
    if (revoked) setCode("");
  }

  async function revokeUnused() {
    if (await confirmAction(text.revokeUnusedTitle, text.revokeUnusedConsequence, text.revokeUnused))
      await revoke({ unused: true }, text.noneUnused);
  }

  return (
    <section class="stack divided">
      <div class="row spread wrap">
        <h3>{text.invites}</h3>
        {use && <p class="muted number">{text.inviteUse(use.issued, use.used, use.revoked)}</p>}
      </div>
      {!poll.closed && (
        <Form class="inline-form" onSubmit={make}>
          <NumberField label={text.inviteCount} min={1} max={INVITES_COUNT_MOST} value={count} onChange={setCount} />
          <Button look="primary" submit disabled={!count}>
            {text.makeInvites}
          </Button>
        </Form>
      )}
      {use && use.issued > 0 && !poll.closed && (
        <Printing id={id} title={poll.title} range={range} issued={use.issued} onChange={setRange} />
      )}
      {Boolean(use?.issued) && (
        <div class="row">
          <Button size="small" icon="download" onClick={() => download(`${path}.csv`)}>
            {text.downloadInvites}
          </Button>
        </div>
      )}
      {Boolean(use?.issued) && !poll.closed && (
        <Form class="inline-form" onSubmit={() => revoke({ invites: [code] }, text.notRevocable)}>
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
