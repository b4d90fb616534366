import { useId, useRef, useState } from "preact/hooks";
import { LEAST_TIMER_SECONDS, MOST_TIMER_SECONDS } from "../../items/limits";
import { pollHostStrings as text } from "../../strings/pollHost";
import { Button } from "../../ui/Button";
import { NumberField, Select, Switch } from "../../ui/fields";
import { Icon, type IconName } from "../../ui/Icon";
import type { Draft } from "../types";
import { filledRows, type OptionRow, OptionsEditor } from "./OptionsEditor";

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

export interface PartProps {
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

/** The kind of poll, its options, and the settings that only that kind has. */
export function Wording({ value, frozen, set, inRoom }: PartProps & { inRoom?: boolean }) {
  const [rows, setRows] = useState<OptionRow[]>(
    value.options?.length ? rowsOf(value.options, value.correct) : BLANK_ROWS,
  );
  const format = value.correct ? "quiz" : (value.kind ?? "single");
  const quiz = format === "quiz";
  // A quiz has rules of its own, and the host may only be passing through it.
  const beforeQuiz = useRef<Draft>({});

  function changeRows(newRows: OptionRow[]) {
    setRows(newRows);
    set(optionSettings(newRows, quiz));
  }

  function changeFormat(chosen: Format) {
    if (!quiz) beforeQuiz.current = { results: value.results, changeable: value.changeable };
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
      ...(chosen === "quiz" ? { results: undefined, changeable: undefined } : quiz && beforeQuiz.current),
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
        <OptionsEditor format={format === "scale" || quiz ? format : "plain"} rows={rows} onChange={changeRows} />
      )}
      {format === "multiple" && (
        <div class="columns">
          <NumberField
            label={text.minChoices}
            min={1}
            max={value.maxChoices ?? value.options?.length}
            placeholder="1"
            value={value.minChoices}
            onChange={(minChoices) => set({ minChoices })}
          />
          <NumberField
            label={text.maxChoices}
            min={1}
            max={value.options?.length}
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
