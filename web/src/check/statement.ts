// The text that a tally's signature covers, as kinds/poll/statement.cpp writes it.
import type { PollForm } from "../poll/forms/form";
import type { Poll, Tally } from "../poll/types";

const SIGNED_SETTINGS: (keyof Poll)[] = ["title", "options", "kind", "voting", "changeable", "counting"];

const withoutExponent = new Intl.NumberFormat("en", { useGrouping: false, maximumSignificantDigits: 17 });

/** JSON with sorted keys and no spaces. */
export function canonical(value: unknown): string {
  if (typeof value === "number") return withoutExponent.format(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${members.map(([name, member]) => `"${name}":${canonical(member)}`).join(",")}}`;
}

export function statementOf(id: string, poll: Poll, form: PollForm, signed: Tally): string {
  const settings = Object.fromEntries(
    [...SIGNED_SETTINGS, ...(form.signedSettings ?? [])].map((name) => [name, poll[name]]),
  );
  const unsigned = ["signature", ...(form.unsignedFigures?.(poll) ?? [])];
  const tally = Object.fromEntries(Object.entries(signed).filter(([name]) => !unsigned.includes(name)));
  return `plenum tally ${poll.counting ?? 1}\n${canonical({ poll: { id, ...settings }, tally })}`;
}
