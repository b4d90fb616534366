import "./host.css";
import { MOST_VOTERS_PER_ADDRESS } from "../../items/limits";
import type { SettingsProps } from "../../items/types";
import { pollHostStrings as text } from "../../strings/pollHost";
import { NumberField, Select, Switch, TextField } from "../../ui/fields";
import type { Draft } from "../types";
import { type PartProps, Wording } from "./Wording";

/** An instant as a `datetime-local` field wants it: the reader's wall clock, with no zone. */
function wallClock(time: string) {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function MoreSettings({ value, frozen, set }: PartProps) {
  const { voting = "device", closesAt } = value;
  return (
    <details class="more">
      <summary>{text.moreSettings}</summary>
      <div class="stack">
        <Select
          label={text.voting}
          hint={text.votingHints[voting]}
          choices={text.votingChoices}
          disabled={frozen}
          value={voting}
          onChange={(chosen) => set({ voting: chosen })}
        />
        <Switch
          label={text.changeable}
          disabled={frozen}
          value={value.changeable ?? (voting !== "invite" && !value.correct)}
          onChange={(changeable) => set({ changeable })}
        />
        <div class="columns">
          <TextField
            label={text.closesAt}
            type="datetime-local"
            value={closesAt ? wallClock(closesAt) : ""}
            onChange={(time) => set({ closesAt: time ? new Date(time).toISOString() : undefined })}
          />
          <NumberField
            label={text.maxVotersPerAddress}
            min={1}
            max={MOST_VOTERS_PER_ADDRESS}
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

export function PollFields({ value, onChange, inRoom, frozen }: SettingsProps<Draft> & { frozen?: boolean }) {
  const set = (changes: Draft) => onChange({ ...value, ...changes });
  const results = value.results ?? (value.voting === "invite" ? "afterClose" : "live");
  return (
    <>
      <Wording value={value} frozen={frozen} set={set} inRoom={inRoom} />
      {value.kind === "words" && (
        <Switch
          label={text.approval}
          hint={value.public ? text.notWhenPublic : text.approvalHint}
          disabled={value.public}
          value={Boolean(value.approval)}
          onChange={(approval) => set({ approval })}
        />
      )}
      {!value.correct && (
        <Select
          label={text.results}
          choices={text.resultChoices}
          value={results}
          onChange={(chosen) => set({ results: chosen })}
        />
      )}
      <MoreSettings value={value} frozen={frozen} set={set} />
    </>
  );
}
