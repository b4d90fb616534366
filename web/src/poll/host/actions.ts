import { write } from "../../core/requests";
import { itemPath } from "../../items/types";
import { type Poll, resultsArePublic } from "../types";

/** Quizzes and invite polls never reopen. */
export const canToggleVoting = (poll: Poll) => !poll.closed || !(poll.quiz || poll.voting === "invite");

export const toggleVoting = (id: string, poll: Poll) => write("PATCH", itemPath(id), { closed: !poll.closed });

export const canToggleResults = (poll: Poll) => !poll.quiz && !poll.public && (poll.closed || poll.voting !== "invite");

export const toggleResults = (id: string, poll: Poll) =>
  write("PATCH", itemPath(id), { results: resultsArePublic(poll) ? "hidden" : "live" });

/** The projector's keys for a poll. One that doesn't apply does nothing, and no key ends an invite poll. */
export async function runPollCommand(id: string, poll: Poll, command: "close" | "reveal") {
  if (command === "reveal" && canToggleResults(poll)) return toggleResults(id, poll);
  if ((command === "close" || poll.quiz) && canToggleVoting(poll) && poll.voting !== "invite")
    return toggleVoting(id, poll);
}
