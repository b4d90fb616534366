// Ballots as the protocol has them, whatever their form.
import type { Ballot } from "./types";

/** A message's ballot, without the rest of the message. */
export const ballotIn = ({ choice, text }: Ballot): Ballot => ({ choice, text });

export const isSameBallot = (a: Ballot, b: Ballot | undefined): boolean =>
  String(a.choice) === String(b?.choice) && a.text === b?.text;

export const isBlank = ({ choice, text }: Ballot): boolean => !text && !choice?.length;
