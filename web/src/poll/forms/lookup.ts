import type { Draft, Poll } from "../types";
import type { HostForm, PollForm } from "./form";
import { FORMS } from "./registry";

export const KINDS = Object.keys(FORMS) as Poll["kind"][];
export const DEFAULT_KIND: Poll["kind"] = KINDS[0];

/** Undefined for a form that is newer than this page. */
export const formOf = ({ kind }: Poll): PollForm | undefined => (KINDS.includes(kind) ? FORMS[kind] : undefined);

const hostForms: Record<string, HostForm> = {};

/** Wraps the import of code that calls `hostFormOf`. */
export async function withHostForms<Module>(module: Promise<Module>): Promise<Module> {
  const [loaded] = await Promise.all([
    module,
    ...KINDS.map(async (kind) => (hostForms[kind] = (await FORMS[kind].loadHost()).host)),
  ]);
  return loaded;
}

/** For one of `KINDS`. */
export const hostFormOf = ({ kind = DEFAULT_KIND }: Draft): HostForm => hostForms[kind];
