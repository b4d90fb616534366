import type { Word } from "../charts/WordCloud";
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
  quiz?: boolean;
  room?: string;
}

export interface Runoff {
  rounds: number[][];
  eliminated: number[];
  ties: { round: number; options: number[]; by: "earlierRound" | "listOrder" }[];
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
  irv?: Runoff;
  schulze?: { pairwise: number[][]; tied: number[] };
  mean?: number;
  median?: number;
  words?: Word[];
  withheld?: number;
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

/** Whether someone who hasn't voted, such as the projector, sees the results. */
export const resultsArePublic = ({ results, closed }: Poll) => results === "live" || (closed && results !== "hidden");
