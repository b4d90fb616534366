import type { ItemFields } from "../items/types";

type PollKind = "single" | "multiple" | "ranked" | "scale" | "words";

interface PollSettings {
  kind: PollKind;
  options: string[];
  minChoices?: number;
  maxChoices?: number;
  method?: "irv" | "schulze";
  voting: "device" | "address" | "invite" | "relay";
  changeable: boolean;
  results: "live" | "afterVote" | "afterClose" | "hidden";
  approval?: boolean;
  closesAt?: string;
  maxVotersPerAddress?: number;
  newVoters?: boolean;
  correct?: number[];
  timerSeconds?: number;
  public?: boolean;
}

/** A poll's settings in a form. An absent one has the server's default. */
export type Draft = Partial<PollSettings>;

export interface Poll extends PollSettings, ItemFields {
  closed: boolean;
  /** The host's word for now, which overrides `results`. */
  revealed?: boolean;
  replaced?: boolean;
  wording?: number;
  counting?: number;
  startedAt?: string;
  quiz?: boolean;
  room?: string;
}

export interface Runoff {
  rounds: number[][];
  eliminated: number[];
  ties: { round: number; options: number[]; by: "earlierRound" | "listOrder" }[];
}

export interface Word {
  text: string;
  count: number;
}

/** While results are withheld from a reader, only `voters` is there. */
export interface Tally {
  voters: number;
  counts?: number[];
  relayed?: number;
  size?: number;
  root?: string;
  final?: boolean;
  signature?: string;
  winner?: number;
  tied?: number[];
  irv?: Runoff;
  schulze?: { pairwise: number[][]; tied: number[] };
  mean?: number;
  median?: number;
  words?: Word[];
  withheld?: number;
  /** A host has approved each of `words`. */
  approved?: boolean;
}

export interface Ballot {
  choice?: number[];
  text?: string;
}

export interface Receipt {
  index: number;
  voter: string;
}

export interface Vote {
  ballot: Ballot;
  receipt: Receipt;
}

export const isRevealed = (tally: Tally | undefined) => tally?.size !== undefined;

/** Such a poll can't be public. */
export const withholdsResults = ({ results = "live", voting, correct }: Draft) =>
  results !== "live" || voting === "invite" || Boolean(correct);

/** A damaged poll counts as none: it takes no ballot or step, and may have lost its settings. */
export const asPoll = (item: ItemFields | undefined): Poll | undefined =>
  item?.type === "poll" && !item.damaged ? (item as Poll) : undefined;

/** When results show, as things stand. */
export const resultsRule = ({ results, revealed }: Poll): Poll["results"] =>
  revealed === undefined ? results : revealed ? "live" : "hidden";

/** Whether someone who hasn't voted, such as the projector, sees the results. */
export const resultsArePublic = (poll: Poll): boolean =>
  resultsRule(poll) === "live" || (poll.closed && resultsRule(poll) !== "hidden");

/** Not even the host sees the results of such a poll while it is open. */
export const sealsResults = ({ voting, results }: Draft): boolean =>
  voting === "invite" && (results === "afterClose" || results === "hidden");
