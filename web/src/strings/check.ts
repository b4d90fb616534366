import { counted, formatNumber } from "./format";

export const checkStrings = {
  heading: "Check my vote",
  back: "Back to the poll",
  noVote: "This browser hasn't voted in this poll.",
  noInviteVote: "Enter your invite code, in the browser where you voted with it.",
  withheld: "Your vote has been received. It can be checked here once the results are shown.",
  missing: "The server's count doesn't reach your ballot yet.",
  good: "Your vote is in the count",
  bad: "This count doesn't check out",
  goodDetail: (final: boolean) =>
    `Your browser checked this itself. ${final ? "The count is final." : "Voting is still open, so check again after it closes."}`,
  badDetail: "Keep the receipt below, download the audit file and tell the organiser.",
  passed: "Passed:",
  failed: "Failed:",
  steps: {
    recorded: "The log has your ballot as you cast it.",
    included: "That ballot is part of the log behind the count.",
    signed: "The server signed that log, the count and the poll's wording together.",
    consistent: "Nothing in the log was rewritten or removed since you last checked.",
  },
  yourBallot: "Your ballot",
  place: "Place in the log",
  placeValue: (index: number, size: number) => `${formatNumber(index + 1)} of ${counted(size, "ballot", "ballots")}`,
  receipt: "Receipt",
  root: "Fingerprint of the log",
  key: "The server's key",
  again: "Check again",
  recount: "Recount it yourself",
  recountAdvice:
    "This page comes from the server that it checks. For a check that doesn't, download every ballot and run:",
  downloadAudit: "Download the audit file",
};
