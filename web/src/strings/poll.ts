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
  noChanging: "You can't change it once it is sent.",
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
  roundReplaced: "This round has closed, and the question was asked again.",
  relayOnly: "The host collects the votes for this poll.",
  yourAnswer: "Your answer",
  wordExample: "A word or short phrase",
  send: "Send",
  vote: "Vote",
  changeVote: "Change my vote",
  startOver: "Start over",
  inviteCode: "Your invite code",
  needsInvite: "Enter your whole invite code first.",
  handOver: "Clear for the next voter",

  sending: "Sending…",
  counted: "Counted",
  notCounted: "Not counted.",
  changeNotCounted: "Your change didn't count.",
  notSent: "You haven't sent this yet.",
  changeNotSent: "You haven't sent this change.",
  neverSent: "What you last chose wasn't sent before voting closed.",
  earlierStands: "Your earlier vote stands.",
  earlierNotCounted: (why: string) => `Your last vote wasn't counted. ${why}`,
  checkMyVote: "Check my vote",
  rightAnswer: "You got it right!",
  wrongAnswer: "Not this time.",

  withheld: {
    live: "Counting…",
    afterVote: "Results appear once you have voted.",
    afterClose: "Results appear when voting closes.",
    sealed: "Nobody sees results until voting closes.",
    hidden: "The host is keeping the results hidden.",
  },
  noVotes: "Waiting for the first answer",
  nobodyAnswered: "Nobody answered",
  noWordsShown: "The host hasn't shown any answers yet",
  wordsNeedApproval: "Words appear here once the host turns on approval.",
  wordsWithheld: (count: number) => `${counted(count, "answer", "answers")} not shown`,

  mean: "Mean",
  median: "Median",
  leading: "Leading:",
  winner: "Winner:",
  tie: "Tie:",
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
  listOrderGives: (name: string) =>
    `The votes don't decide this. The order of the list alone would give it to ${name}.`,
};
