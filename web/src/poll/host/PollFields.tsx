import "./host.css";
import { useId, useState } from "preact/hooks";
import { LEAST_TIMER_SECONDS, MOST_TIMER_SECONDS, MOST_VOTERS_PER_ADDRESS } from "../../items/limits";
import type { SettingsProps } from "../../items/types";
import { pollHostStrings as text } from "../../strings/pollHost";
import { Button } from "../../ui/Button";
import { NumberField, Select, Switch, TextField } from "../../ui/fields";
import { Icon, type IconName } from "../../ui/Icon";
import type { PollSettings } from "../types";
import { filledRows, type OptionRow, OptionsEditor } from "./OptionsEditor";

export type Draft = Partial<PollSettings>;
type Format = keyof typeof text.kinds;

const ICONS: Record<Format, IconName> = {
  single: "poll",
  multiple: "multiple",
  quiz: "trophy",
  words: "words",
  scale: "scale",
  ranked: "ranked",
};
const BLANK_ROWS = [{ text: "" }, { text: "" }];

interface PartProps {
  value: Draft;
  /** The settings that the first ballot fixes can't be changed. */
  frozen?: boolean;
  set(changes: Draft): void;
}

const rowsOf = (options: string[], correct?: number[]) =>
  options.map((option, index) => ({ text: option, correct: correct?.includes(index) }));

function optionSettings(rows: OptionRow[], quiz: boolean): Draft {
  const filled = filledRows(rows);
  return {
    options: filled.map((row) => row.text),
    correct: quiz ? filled.flatMap((row, index) => (row.correct ? [index] : [])) : undefined,
  };
}

function FormatPicker({ value, onChange }: { value: Format; onChange(format: Format): void }) {
  const name = useId();
  return (
    <fieldset class="formats">
      <legend class="visually-hidden">{text.kind}</legend>
      {(Object.keys(text.kinds) as Format[]).map((format) => (
        <label key={format}>
          <input type="radio" name={name} checked={format === value} onChange={() => onChange(format)} />
          <Icon name={ICONS[format]} />
          {text.kinds[format]}
        </label>
      ))}
    </fieldset>
  );
}

function Wording({ value, frozen, set, inRoom }: PartProps & { inRoom?: boolean }) {
  const [rows, setRows] = useState<OptionRow[]>(
    value.options?.length ? rowsOf(value.options, value.correct) : BLANK_ROWS,
  );
  const format = value.correct ? "quiz" : (value.kind ?? "single");
  const quiz = format === "quiz";

  function changeRows(newRows: OptionRow[]) {
    setRows(newRows);
    set(optionSettings(newRows, quiz));
  }

  function changeFormat(chosen: Format) {
    const newRows = chosen === "scale" && !filledRows(rows).length ? rowsOf(Object.values(text.scalePresets)[0]) : rows;
    setRows(newRows);
    set({
      kind: chosen === "quiz" ? "single" : chosen,
      ...optionSettings(chosen === "words" ? [] : newRows, chosen === "quiz"),
      minChoices: undefined,
      maxChoices: undefined,
      method: undefined,
      approval: undefined,
      timerSeconds: undefined,
      ...((quiz || chosen === "quiz") && { results: undefined, changeable: undefined }),
    });
  }

  return (
    <fieldset class="stack" disabled={frozen}>
      <FormatPicker value={format} onChange={changeFormat} />
      {format === "scale" && (
        <div class="row wrap">
          {Object.entries(text.scalePresets).map(([name, steps]) => (
            <Button size="small" onClick={() => changeRows(rowsOf(steps))}>
              {name}
            </Button>
          ))}
        </div>
      )}
      {format !== "words" && (
        <OptionsEditor
          legend={format === "scale" ? text.steps : text.options}
          rows={rows}
          quiz={quiz}
          onChange={changeRows}
        />
      )}
      {format === "multiple" && (
        <div class="columns">
          <NumberField
            label={text.minChoices}
            min={1}
            placeholder="1"
            value={value.minChoices}
            onChange={(minChoices) => set({ minChoices })}
          />
          <NumberField
            label={text.maxChoices}
            min={1}
            placeholder={String(value.options?.length || "")}
            value={value.maxChoices}
            onChange={(maxChoices) => set({ maxChoices })}
          />
        </div>
      )}
      {format === "ranked" && (
        <Select
          label={text.method}
          choices={text.methods}
          value={value.method ?? "irv"}
          onChange={(method) => set({ method })}
        />
      )}
      {quiz && ((value.correct?.length ?? 0) > 1 || value.kind === "multiple") && (
        <Switch
          label={text.needsAll}
          value={value.kind === "multiple"}
          onChange={(all) => set({ kind: all ? "multiple" : "single", minChoices: undefined, maxChoices: undefined })}
        />
      )}
      {quiz && (
        <NumberField
          label={text.timer}
          hint={inRoom ? text.timerHint : text.timerHintAlone}
          min={LEAST_TIMER_SECONDS}
          max={MOST_TIMER_SECONDS}
          placeholder={text.none}
          value={value.timerSeconds}
          onChange={(timerSeconds) => set({ timerSeconds })}
        />
      )}
    </fieldset>
  );
}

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
          hint={text.approvalHint}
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
