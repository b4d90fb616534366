import { Select } from "../../../ui/fields";
import { PLAIN_OPTIONS } from "../../host/plainOptions";
import type { FieldsProps, HostForm } from "../form";
import { text } from "./hostStrings";

function Method({ value, set }: FieldsProps) {
  return (
    <Select
      label={text.method}
      choices={text.methods}
      value={value.method ?? "irv"}
      onChange={(method) => set({ method })}
    />
  );
}

export const host: HostForm = {
  label: text.label,
  options: PLAIN_OPTIONS,
  settings: ["method"],
  FixedFields: Method,
  exports: text.exports,
};
