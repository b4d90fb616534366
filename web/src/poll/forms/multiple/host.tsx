import { NumberField } from "../../../ui/fields";
import { PLAIN_OPTIONS } from "../../host/plainOptions";
import type { FieldsProps, HostForm } from "../form";
import { text } from "./hostStrings";

function Limits({ value, set }: FieldsProps) {
  return (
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
  );
}

export const host: HostForm = {
  label: text.label,
  options: PLAIN_OPTIONS,
  settings: ["minChoices", "maxChoices"],
  FixedFields: Limits,
  whenEmpty: ({ options }) => ({ minChoices: 1, maxChoices: options?.length }),
  // A limit of all the options is none, and must follow when one is added.
  asEdited: ({ maxChoices, options }) => ({ maxChoices: maxChoices === options.length ? undefined : maxChoices }),
  quizSwitch: text.needsAll,
};
