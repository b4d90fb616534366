import type * as api from "../api/schemas";
import type { ItemFields } from "../items/types";

/** A poll's settings in a form. An absent one has the server's default. */
export type Draft = Partial<Pick<Poll, Exclude<keyof api.NewPoll, "title">>>;

export type Poll = api.Poll;

export type Runoff = api.Runoff;

export type Word = api.Word;

export type Tally = api.Tally;

export type Ballot = api.Ballot;

export type Receipt = api.Receipt;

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
