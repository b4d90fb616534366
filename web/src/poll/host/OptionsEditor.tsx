import { useLayoutEffect, useRef } from "preact/hooks";
import { POLL_OPTIONS_MOST, POLL_OPTIONS_EACH_MOST } from "../../api/limits";
import { pollHostStrings as text } from "../../strings/pollHost";
import { Button } from "../../ui/Button";
import { isPlainEnter, TextField } from "../../ui/fields";
import type { OptionsFormat } from "../forms/form";
import { listedIn } from "./pastedList";

export interface OptionRow {
  text: string;
  correct?: boolean;
}

interface OptionsEditorProps {
  format: OptionsFormat;
  /** Each row can be ticked as correct. */
  quiz: boolean;
  rows: OptionRow[];
  onChange(rows: OptionRow[]): void;
}

export const filledRows = (rows: OptionRow[]) => rows.filter((row) => row.text.trim());

export function OptionsEditor({ format, quiz, rows, onChange }: OptionsEditorProps) {
  const list = useRef<HTMLUListElement>(null);
  const rowToFocus = useRef<number>();
  useLayoutEffect(() => {
    if (rowToFocus.current !== undefined)
      list.current?.querySelectorAll<HTMLElement>("textarea")[rowToFocus.current]?.focus();
    rowToFocus.current = undefined;
  });

  const replace = (index: number, ...added: OptionRow[]) =>
    onChange([...rows.slice(0, index), ...added, ...rows.slice(index + 1)]);

  function moveTo(index: number) {
    rowToFocus.current = index;
    onChange(index < rows.length ? [...rows] : [...rows, { text: "" }]);
  }

  function paste(index: number, event: ClipboardEvent) {
    const lines = listedIn(event.clipboardData?.getData("text") ?? "", Boolean(format.keepsNumbers));
    const pasted = lines.map((line) => ({ text: line }));
    if (pasted.length < 2) return;
    event.preventDefault();
    onChange(filledRows([...rows.slice(0, index + 1), ...pasted, ...rows.slice(index + 1)]));
  }

  function pressKey(index: number, event: KeyboardEvent) {
    if (!isPlainEnter(event) || !rows[index].text) return;
    event.preventDefault();
    moveTo(index + 1);
  }

  const filled = filledRows(rows);
  const problem = filled.some((row) => row.correct) ? "" : text.needsCorrect;
  return (
    <fieldset class="stack tight">
      <legend class="label">{format.legend}</legend>
      <small class="muted">{quiz ? text.quizOptionsHint : format.hint}</small>
      <ul ref={list} class="stack tight">
        {rows.map((row, index) => (
          <li key={index} class="row option-row">
            {quiz && (
              <input
                type="checkbox"
                aria-label={text.isCorrect(index + 1)}
                checked={Boolean(row.correct)}
                ref={(input) => input?.setCustomValidity(index ? "" : problem)}
                onChange={() => replace(index, { ...row, correct: !row.correct })}
              />
            )}
            <TextField
              label={text.option(index + 1)}
              hideLabel
              placeholder={text.option(index + 1)}
              value={row.text}
              limit={POLL_OPTIONS_EACH_MOST}
              growing
              required={filled.length < 2 && index < 2}
              onChange={(value) => replace(index, { ...row, text: value })}
              onPaste={(event) => paste(index, event)}
              onKeyDown={(event) => pressKey(index, event)}
            />
            <Button
              look="quiet"
              icon="close"
              label={text.removeOption(index + 1)}
              disabled={rows.length <= 2}
              onClick={() => replace(index)}
            />
          </li>
        ))}
      </ul>
      <div class="row">
        <Button
          look="quiet"
          size="small"
          icon="plus"
          disabled={rows.length >= POLL_OPTIONS_MOST}
          onClick={() => moveTo(rows.length)}
        >
          {text.addOption}
        </Button>
      </div>
    </fieldset>
  );
}
