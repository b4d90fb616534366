import type { SettingsProps } from "../items/types";
import { boardStrings as text } from "../strings/board";
import { Select, Switch } from "../ui/fields";
import type { Settings } from "./types";

const SLOW_MODE_SECONDS = [0, 10, 30, 60, 300, 900];

/** `onChange` gets only what changed. */
export function SettingsFields({ value, onChange }: { value: Settings; onChange(changes: Settings): unknown }) {
  const seconds = value.slowModeSeconds ?? 0;
  const pauses = Object.fromEntries(
    [...SLOW_MODE_SECONDS, seconds].map((pause) => [pause, pause ? text.onePostEvery(pause) : text.slowModeOff]),
  );
  return (
    <>
      <Switch
        label={text.approval}
        hint={value.public ? text.notWhenPublic : text.approvalHint}
        value={Boolean(value.approval)}
        disabled={value.public}
        onChange={(approval) => onChange({ approval })}
      />
      <Select
        label={text.slowMode}
        value={String(seconds)}
        choices={pauses}
        onChange={(pause) => onChange({ slowModeSeconds: Number(pause) })}
      />
    </>
  );
}

export function CreateFields({ value, onChange }: SettingsProps<Settings>) {
  return <SettingsFields value={value} onChange={(changes) => onChange({ ...value, ...changes })} />;
}
