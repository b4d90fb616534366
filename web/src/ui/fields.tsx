import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { strings } from "../strings/common";
import { textLength } from "../strings/format";
import { useAction } from "./Button";

interface FieldProps<Value> {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  hint?: string;
  disabled?: boolean;
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

type Control = (ids: { id: string; "aria-describedby"?: string }) => ComponentChildren;

function Field(props: { label: string; hideLabel?: boolean; hint?: string; invalid?: boolean; children: Control }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={props.hideLabel ? "visually-hidden" : undefined}>
        {props.label}
      </label>
      {props.children({ id, "aria-describedby": props.hint && `${id}-hint` })}
      {props.hint && (
        <small id={`${id}-hint`} class={props.invalid ? "error-text" : "muted"}>
          {props.hint}
        </small>
      )}
    </div>
  );
}

interface TextFieldProps extends FieldProps<string> {
  /** In the server's unit. A longer text is marked and stops its form; it is never cut. */
  limit?: number;
  /** More than one makes it a text area. */
  rows?: number;
  /** One line that grows with its text and keeps line breaks. Enter submits, and Shift with it starts a line. */
  growing?: boolean;
  /** What else is wrong with the text. It stops the form. */
  problem?: string;
  type?: "text" | "password" | "datetime-local";
  placeholder?: string;
  required?: boolean;
  autofocus?: boolean;
  onPaste?(event: ClipboardEvent): void;
  onKeyDown?(event: KeyboardEvent): void;
}

/** Safari ends a composition before it reports the Enter that ended it, but marks that key with the code 229. */
export const isPlainEnter = (event: KeyboardEvent): boolean =>
  event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229;

function submitOnEnter(event: KeyboardEvent) {
  if (!isPlainEnter(event) || event.defaultPrevented) return;
  event.preventDefault();
  (event.target as HTMLTextAreaElement).form?.querySelector<HTMLElement>("[type=submit]")?.click();
}

export function TextField(props: TextFieldProps) {
  const {
    label,
    hideLabel,
    hint,
    limit = Infinity,
    rows = 1,
    growing,
    problem: given,
    type = "text",
    onChange,
    ...rest
  } = props;
  const length = textLength(props.value);
  const problem = length > limit ? strings.tooLong(length - limit) : (given ?? "");
  const isBlank = props.required && props.value && !length;
  const control = {
    ...rest,
    dir: "auto" as const,
    autocomplete: "off",
    "aria-invalid": Boolean(problem),
    ref: (element: HTMLInputElement | HTMLTextAreaElement | null) =>
      element?.setCustomValidity(isBlank ? strings.blank : problem),
    onInput: (event: JSX.TargetedEvent<HTMLInputElement | HTMLTextAreaElement>) => onChange(event.currentTarget.value),
  };
  const note = problem || (length > limit * 0.8 ? strings.lengthUsed(length, limit) : hint);
  return (
    <Field label={label} hideLabel={hideLabel} hint={note} invalid={Boolean(problem)}>
      {(ids) =>
        growing ? (
          <div class="growing" data-text={props.value} onKeyDown={submitOnEnter}>
            <textarea {...ids} {...control} rows={1} />
          </div>
        ) : rows > 1 ? (
          <textarea {...ids} {...control} rows={rows} />
        ) : (
          <input {...ids} {...control} type={type} />
        )
      }
    </Field>
  );
}

/** A whole number. An empty field is `undefined`. */
export function NumberField(
  props: FieldProps<number | undefined> & { min: number; max?: number; placeholder?: string },
) {
  const { label, hideLabel, hint, value, onChange, ...rest } = props;
  const onInput = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>) =>
    onChange(input.value === "" ? undefined : input.valueAsNumber);
  return (
    <Field label={label} hideLabel={hideLabel} hint={hint}>
      {(ids) => <input {...ids} {...rest} type="number" inputMode="numeric" value={value ?? ""} onInput={onInput} />}
    </Field>
  );
}

/** `choices` maps each value to its text. */
export function Select<Value extends string>(props: FieldProps<Value> & { choices: Partial<Record<Value, string>> }) {
  const { value, disabled, choices, onChange } = props;
  return (
    <Field label={props.label} hideLabel={props.hideLabel} hint={props.hint}>
      {(ids) => (
        <select
          {...ids}
          value={value}
          disabled={disabled}
          onChange={(event) => onChange(event.currentTarget.value as Value)}
        >
          {Object.entries(choices).map(([choice, text]) => (
            <option key={choice} value={choice}>
              {text as string}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Switch({ label, hint, value, disabled, onChange }: FieldProps<boolean>) {
  return (
    <label class="switch">
      <span>
        {label}
        {hint && <small class="muted">{hint}</small>}
      </span>
      <input type="checkbox" role="switch" checked={value} disabled={disabled} onChange={() => onChange(!value)} />
    </label>
  );
}

/** A row of buttons of which one is pressed, for sorts and tabs. */
export function Segments<Value extends string>(props: FieldProps<Value> & { choices: Partial<Record<Value, string>> }) {
  return (
    <div class="segments" role="group" aria-label={props.label}>
      {Object.entries(props.choices).map(([choice, text]) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === props.value}
          onClick={() => props.onChange(choice as Value)}
        >
          {text as string}
        </button>
      ))}
    </div>
  );
}

/** Submits once at a time and shows a refusal as a toast. `aria-busy` on the form dims its submit button. */
export function Form(props: { onSubmit(): unknown; class?: string; children: ComponentChildren }) {
  const [run, busy] = useAction();
  function submit(event: Event) {
    event.preventDefault();
    void run(props.onSubmit);
  }
  return (
    <form class={props.class ?? "stack"} aria-busy={busy} onSubmit={submit}>
      {props.children}
    </form>
  );
}
