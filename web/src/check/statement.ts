// The text that a tally's signature covers, as kinds/poll/statement.cpp writes it.
import type { Poll, Tally } from "../poll/types";

const SIGNED_SETTINGS = [
  "title",
  "options",
  "kind",
  "minChoices",
  "maxChoices",
  "method",
  "voting",
  "changeable",
  "counting",
] as const;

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

/** After the first version, a scale's averages are left out. */
export function statementOf(id: string, poll: Poll, signed: Tally): string {
  const settings = Object.fromEntries(SIGNED_SETTINGS.map((name) => [name, poll[name]]));
  const tally = { ...signed, signature: undefined, ...(poll.counting && { mean: undefined, median: undefined }) };
  return `plenum tally ${poll.counting ?? 1}\n${canonical({ poll: { id, ...settings }, tally })}`;
}
