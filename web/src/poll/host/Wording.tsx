import { useId, useRef, useState } from "preact/hooks";
import { POLL_TIMER_SECONDS_LEAST, POLL_TIMER_SECONDS_MOST } from "../../api/limits";
import { pollHostStrings as text } from "../../strings/pollHost";
import { Button } from "../../ui/Button";
import { NumberField, Switch } from "../../ui/fields";
import { Icon, type IconName } from "../../ui/Icon";
import type { FieldsProps } from "../forms/form";
import { DEFAULT_KIND, hostFormOf, KINDS } from "../forms/lookup";
import { FORMS } from "../forms/registry";
import type { Draft, Poll } from "../types";
import { filledRows, type OptionRow, OptionsEditor } from "./OptionsEditor";

/** What the host picks: a form, or a quiz, which is a poll of the default form with correct answers. */
type Format = Poll["kind"] | "quiz";

const BLANK_ROWS = [{ text: "" }, { text: "" }];

export interface PartProps extends FieldsProps {
  /** The settings that the first ballot fixes can't be changed. */
  frozen?: boolean;
}

/** Clears every setting that belongs to one form. */
const withoutOwnSettings = (): Draft =>
  Object.fromEntries(KINDS.flatMap((kind) => hostFormOf({ kind }).settings ?? []).map((name) => [name, undefined]));

const rowsOf = (options: string[], correct?: number[]) =>
  options.map((option, index) => ({ text: option, correct: correct?.includes(index) }));

function optionSettings(rows: OptionRow[], quiz: boolean): Draft {
  const filled = filledRows(rows);
  return {
    options: filled.map((row) => row.text),
    correct: quiz ? filled.flatMap((row, index) => (row.correct ? [index] : [])) : undefined,
  };
}

/** The quiz follows the forms that can be one. */
function FormatPicker({ value, onChange }: { value: Format; onChange(format: Format): void }) {
  const name = useId();
  const formats: [Format, IconName, string][] = KINDS.map((kind) => [
    kind,
    FORMS[kind].icon,
    hostFormOf({ kind }).label,
  ]);
  const quizPlace = KINDS.map((kind) => Boolean(FORMS[kind].isRight)).lastIndexOf(true) + 1;
  formats.splice(quizPlace, 0, ["quiz", "trophy", text.quiz]);
  return (
    <fieldset class="formats">
      <legend class="visually-hidden">{text.kind}</legend>
      {formats.map(([format, icon, label]) => (
        <label key={format}>
          <input type="radio" name={name} checked={format === value} onChange={() => onChange(format)} />
          <Icon name={icon} />
          {label}
        </label>
      ))}
    </fieldset>
  );
}

function QuizFields({ value, set, inRoom }: FieldsProps & { inRoom?: boolean }) {
  const hasSeveralRight = (value.correct?.length ?? 0) > 1;
  return (
    <>
      {KINDS.map((kind) => {
        const label = hostFormOf({ kind }).quizSwitch;
        const isOn = value.kind === kind;
        const change = (on: boolean) => set({ kind: on ? kind : DEFAULT_KIND, ...withoutOwnSettings() });
        return label && (hasSeveralRight || isOn) && <Switch key={kind} label={label} value={isOn} onChange={change} />;
      })}
      <NumberField
        label={text.timer}
        hint={inRoom ? text.timerHint : text.timerHintAlone}
        min={POLL_TIMER_SECONDS_LEAST}
        max={POLL_TIMER_SECONDS_MOST}
        placeholder={text.none}
        value={value.timerSeconds}
        onChange={(timerSeconds) => set({ timerSeconds })}
      />
    </>
  );
}

/** The poll's form, its options, and the other settings that belong to that form and that the first ballot fixes. */
export function Wording({ value, frozen, set, inRoom }: PartProps & { inRoom?: boolean }) {
  const [rows, setRows] = useState<OptionRow[]>(
    value.options?.length ? rowsOf(value.options, value.correct) : BLANK_ROWS,
  );
  const format = value.correct ? "quiz" : (value.kind ?? DEFAULT_KIND);
  const { options, FixedFields } = hostFormOf(value);
  const quiz = format === "quiz";
  // A quiz has rules of its own, and the host may only be passing through it.
  const beforeQuiz = useRef<Draft>({});

  function changeRows(newRows: OptionRow[]) {
    setRows(newRows);
    set(optionSettings(newRows, quiz));
  }

  function changeFormat(chosen: Format) {
    if (!quiz) beforeQuiz.current = { results: value.results, changeable: value.changeable };
    const kind = chosen === "quiz" ? DEFAULT_KIND : chosen;
    const { options: chosenOptions } = hostFormOf({ kind });
    const [preset] = Object.values(chosenOptions?.presets ?? {});
    const newRows = preset && !filledRows(rows).length ? rowsOf(preset) : rows;
    setRows(newRows);
    set({
      kind,
      ...optionSettings(chosenOptions ? newRows : [], chosen === "quiz"),
      ...withoutOwnSettings(),
      timerSeconds: undefined,
      ...(chosen === "quiz" ? { results: undefined, changeable: undefined } : quiz && beforeQuiz.current),
    });
  }

  return (
    <fieldset class="stack" disabled={frozen}>
      <FormatPicker value={format} onChange={changeFormat} />
      {options?.presets && (
        <div class="row wrap">
          {Object.entries(options.presets).map(([name, preset]) => (
            <Button size="small" onClick={() => changeRows(rowsOf(preset))}>
              {name}
            </Button>
          ))}
        </div>
      )}
      {options && <OptionsEditor format={options} quiz={quiz} rows={rows} onChange={changeRows} />}
      {quiz ? (
        <QuizFields value={value} set={set} inRoom={inRoom} />
      ) : (
        FixedFields && <FixedFields value={value} set={set} />
      )}
    </fieldset>
  );
}
