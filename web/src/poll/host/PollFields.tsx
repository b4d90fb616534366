import "./host.css";
import { serverNowMs } from "../../core/server";
import { POLL_MAX_VOTERS_PER_ADDRESS_MOST } from "../../api/limits";
import type { SettingsProps } from "../../items/types";
import { pollHostStrings as text } from "../../strings/pollHost";
import { NumberField, Select, Switch, TextField } from "../../ui/fields";
import { hostFormOf } from "../forms/lookup";
import { type Draft, type Poll, sealsResults } from "../types";
import { canToggleVoting } from "./actions";
import { type PartProps, Wording } from "./Wording";

/** An instant as a `datetime-local` field wants it: the reader's wall clock, with no zone. */
function wallClock(time: string) {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** The two settings whose defaults depend on others. */
export function withDefaults({ results, changeable, voting, correct }: Draft) {
  const isStrict = voting === "invite" || Boolean(correct);
  return {
    results: correct ? "afterClose" : (results ?? (isStrict ? "afterClose" : "live")),
    changeable: changeable ?? !isStrict,
  } as const;
}

function MoreSettings({ value, frozen, set, stored }: PartProps & { stored?: Poll }) {
  const { voting = "device", closesAt } = value;
  const hasPassed = closesAt && closesAt !== stored?.closesAt && Date.parse(closesAt) <= serverNowMs();
  // Choosing invites brings their safer settings, in sight of the host, who may then change them.
  const setVoting = (chosen: Draft["voting"]) =>
    set({
      voting: chosen,
      ...(chosen === "invite" && { results: value.results === "hidden" ? "hidden" : "afterClose", changeable: false }),
    });
  return (
    <details class="more" onInvalidCapture={(event) => (event.currentTarget.open = true)}>
      <summary>{text.moreSettings}</summary>
      <div class="stack">
        <Select
          label={text.voting}
          hint={text.votingHints[voting]}
          choices={text.votingChoices}
          disabled={frozen}
          value={voting}
          onChange={setVoting}
        />
        <Switch
          label={text.changeable}
          disabled={frozen}
          value={withDefaults(value).changeable}
          onChange={(changeable) => set({ changeable })}
        />
        <div class="columns">
          <TextField
            label={text.closesAt}
            type="datetime-local"
            disabled={(stored && !canToggleVoting(stored)) || Boolean(value.timerSeconds)}
            problem={hasPassed ? text.timeHasPassed : undefined}
            value={closesAt ? wallClock(closesAt) : ""}
            onChange={(time) => set({ closesAt: time ? new Date(time).toISOString() : undefined })}
          />
          <NumberField
            label={text.maxVotersPerAddress}
            min={1}
            max={POLL_MAX_VOTERS_PER_ADDRESS_MOST}
            placeholder={text.none}
            value={value.maxVotersPerAddress}
            onChange={(maxVotersPerAddress) => set({ maxVotersPerAddress })}
          />
        </div>
        <Switch
          label={text.newVoters}
          hint={text.newVotersHint}
          value={value.newVoters ?? true}
          onChange={(newVoters) => set({ newVoters })}
        />
      </div>
    </details>
  );
}

/** `stored` is the poll that is being edited. */
export function PollFields({
  value,
  onChange,
  inRoom,
  frozen,
  stored,
}: SettingsProps<Draft> & { frozen?: boolean; stored?: Poll }) {
  const set = (changes: Draft) => onChange({ ...value, ...changes });
  const { results } = withDefaults(value);
  const { afterClose, hidden } = text.resultChoices;
  const { FreeFields } = hostFormOf(value);
  const keepsSeal = frozen && stored && !stored.closed && sealsResults(stored);
  return (
    <>
      <Wording value={value} frozen={frozen} set={set} inRoom={inRoom} />
      {FreeFields && <FreeFields value={value} set={set} />}
      {!value.correct && (
        <Select
          label={text.results}
          choices={keepsSeal ? { afterClose, hidden } : text.resultChoices}
          hint={sealsResults({ ...value, results }) ? text.sealHint : undefined}
          value={results}
          onChange={(chosen) => set({ results: chosen })}
        />
      )}
      <MoreSettings value={value} frozen={frozen} set={set} stored={stored} />
    </>
  );
}
