import { counted, formatCountdown, formatDateTime, formatNumber } from "./format";

export const pollStrings = {
  results: "Results",
  options: "Options",
  votes: (count: number) => counted(count, "vote", "votes"),
  voters: (count: number) => counted(count, "voter", "voters"),
  relayed: (count: number) => `${formatNumber(count)} relayed by the host`,
  correct: "Correct",
  open: "Open",
  closed: "Closed",
  closesAt: (time: string) => `Closes ${formatDateTime(time)}`,
  timeLeft: (leftMs: number) => `${formatCountdown(leftMs)} left`,

  tapOne: "Tap your answer.",
  tapOneFinal: "Tap your answer. You can't change it.",
  choose: (least: number, most: number, all: number) =>
    least === most
      ? `Choose ${least}.`
      : most === all
        ? least > 1
          ? `Choose at least ${least}.`
          : "Choose all that apply."
        : least > 1
          ? `Choose ${least} to ${most}.`
          : `Choose up to ${most}.`,
  rank: "Tap the options in order, best first. You may leave some out.",
  oneAnswer: "One answer each.",
  oneApprovedAnswer: "One answer each. It shows once the host approves it.",
  rankedAs: (place: number) => `, your choice number ${place}`,
  votingClosed: "Voting has closed.",
  relayOnly: "The host collects the votes for this poll.",
  yourAnswer: "Your answer",
  wordExample: "A word or short phrase",
  send: "Send",
  vote: "Vote",
  changeVote: "Change my vote",
  startOver: "Start over",
  inviteCode: "Your invite code",
  needsInvite: "Enter your invite code first.",

  sending: "Sending…",
  counted: "Counted",
  notCounted: "Not counted.",
  checkMyVote: "Check my vote",
  rightAnswer: "You got it right!",
  wrongAnswer: "Not this time.",

  withheld: {
    live: "Counting…",
    afterVote: "Results appear once you have voted.",
    afterClose: "Results appear when voting closes.",
    hidden: "The host is keeping the results hidden.",
  },
  noVotes: "Waiting for the first answer",
  wordsNeedApproval: "Words appear here once the host turns on approval.",
  wordsWithheld: (count: number) => `${counted(count, "answer", "answers")} not shown`,

  mean: "Mean",
  median: "Median",
  leading: "Leading:",
  winner: "Winner:",
  methods: { irv: "by instant runoff", schulze: "by the Schulze method" },
  round: (number: number) => `Round ${number}`,
  outAfter: (round: number) => `out after round ${round}`,
  out: "out",
  runoffKey: (rounds: number) =>
    `Votes after ${counted(rounds, "round", "rounds")}. A colour is the option that a vote came from; the dashed line is half of the votes in play.`,
  everyRound: "Every round",
  headToHead: "Head to head",
  option: "Option",
  pairwiseKey: "Voters who prefer the row's option to the column's. Green wins that pair.",
  wins: ", wins",
  runoffTie: (round: number, names: string[], by: "earlierRound" | "listOrder") =>
    `Round ${round}: a tie for last between ${names.join(", ")} was broken by ${by === "earlierRound" ? "an earlier round" : "their order in the list"}.`,
  schulzeTie: (names: string[]) => `${names.join(", ")} are tied; the one listed first is named.`,
};
