import { counted } from "../../../strings/format";

export const text = {
  rank: "Tap the options in order, best first. You may leave some out.",
  rankedAs: (place: number) => `, your choice number ${place}`,
  startOver: "Start over",
  leading: "Leading:",
  winner: "Winner:",
  tie: "Tie:",
  methods: { irv: "by instant runoff", schulze: "by the Schulze method" },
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
