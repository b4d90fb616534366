import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { serverNowMs, useServerNowMs } from "../core/server";
import { isOnStage, type View } from "../items/types";
import { pollStrings as text } from "../strings/poll";
import { Fit } from "../ui/Fit";
import { Icon } from "../ui/Icon";
import type { PollForm } from "./forms/form";
import type { Poll, Tally } from "./types";

const COUNTDOWN_FROM_MS = 3_600_000;
const URGENT_MS = 10_000;

/** True where results stand beside another round's. */
export const Compared = createContext(false);

export function Deadline({ poll: { closed, closesAt } }: { poll: Poll }) {
  const closesMs = closesAt && !closed ? Date.parse(closesAt) : undefined;
  const near = closesMs !== undefined && closesMs - serverNowMs() <= COUNTDOWN_FROM_MS;
  const nowMs = useServerNowMs(closesMs === undefined ? undefined : near ? 250 : 10_000);
  if (closed)
    return (
      <span class="badge deadline">
        <Icon name="lock" />
        {text.closed}
      </span>
    );
  if (!closesAt || closesMs === undefined) return null;
  return (
    <span class={`badge deadline number ${closesMs - nowMs < URGENT_MS ? "error" : "info"}`} role="timer">
      <Icon name="clock" />
      {near ? text.timeLeft(closesMs - nowMs) : text.closesAt(closesAt)}
    </span>
  );
}

export function PollStatus({ tally, note }: { tally: Tally; note?: string }) {
  const { voters, relayed, withheld } = tally;
  const remarks = [relayed && text.relayed(relayed), withheld && text.answersWithheld(withheld), note].filter(Boolean);
  return (
    <p class="poll-status muted number">
      <b>{text.voters(voters)}</b>
      {remarks.map((remark) => ` · ${remark}`)}
    </p>
  );
}

export function PollResults({ form, ...props }: { form: PollForm; poll: Poll; tally: Tally; view: View }) {
  const chart = <form.Results {...props} compared={useContext(Compared)} />;
  return isOnStage(props.view) && !form.fillsStage ? <Fit>{chart}</Fit> : chart;
}
