import { Switch } from "../../../ui/fields";
import type { FieldsProps, HostForm } from "../form";
import { text } from "./hostStrings";
import { WordReview } from "./WordReview";

function Approval({ value, set }: FieldsProps) {
  return (
    <Switch
      label={text.approval}
      hint={value.public ? text.notWhenPublic : text.approvalHint}
      disabled={value.public}
      value={Boolean(value.approval)}
      onChange={(approval) => set({ approval })}
    />
  );
}

export const host: HostForm = {
  label: text.label,
  hasShortcut: true,
  settings: ["approval"],
  FreeFields: Approval,
  Moderation: WordReview,
};
