export const text = {
  oneAnswer: "One answer each.",
  oneApprovedAnswer: "One answer each. It shows once the host approves it.",
  yourAnswer: "Your answer",
  wordExample: "A word or short phrase",
  send: "Send",
  noVotes: "Waiting for the first answer",
  nobodyAnswered: "Nobody answered",
  noWordsShown: "The host hasn't shown any answers yet",
  wordsNeedApproval: "Words appear here once the host turns on approval.",
};
