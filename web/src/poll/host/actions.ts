import { type Step, writeNow } from "../../host/presses";
import { itemPath } from "../../items/types";
import type { Command } from "../../stage/remote";
import { type Poll, resultsArePublic, resultsRule } from "../types";

export const closesForGood = (poll: Poll) => Boolean(poll.quiz || poll.voting === "invite" || poll.replaced);

export const canToggleVoting = (poll: Poll) => !poll.closed || !closesForGood(poll);

export function canToggleResults(poll: Poll) {
  if (poll.quiz) return poll.closed && !resultsArePublic(poll);
  return !poll.public && (poll.closed || poll.voting !== "invite");
}

/** Where the poll's own policy gives what the host wants, it takes over again. */
function resultsToggled(poll: Poll) {
  const wanted = !resultsArePublic(poll);
  return { revealed: resultsArePublic({ ...poll, revealed: undefined }) === wanted ? null : wanted };
}

export const toggleResults = (id: string, poll: Poll) => writeNow(itemPath(id), resultsToggled(poll));

/** What a key does to a poll, if anything. None ends an invite poll, and Next never shows results that the host hid. */
export function pollStep(id: string, poll: Poll, command: Command): Step | undefined {
  const change = (changes: object) => () => writeNow(itemPath(id), changes);
  if (command === "reveal" && canToggleResults(poll)) return { name: "reveal", run: change(resultsToggled(poll)) };
  const closingReveals = !resultsArePublic(poll) && resultsRule(poll) !== "hidden";
  const toggles = command === "close" || (command === "next" && closingReveals) || (command === "reveal" && poll.quiz);
  if (!toggles || !canToggleVoting(poll) || poll.voting === "invite") return undefined;
  return { name: "reveal", isGrave: poll.quiz || command === "next", run: change({ closed: !poll.closed }) };
}
