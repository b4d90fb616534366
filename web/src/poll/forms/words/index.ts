import "./words.css";
import type { PollForm } from "../form";
import { WordBallot } from "./Ballot";
import { WordResults } from "./Results";
import { text } from "./strings";

export const words: PollForm = {
  icon: "cloud",
  instruction: ({ approval }) => (approval ? text.oneApprovedAnswer : text.oneAnswer),
  Ballot: WordBallot,
  Results: WordResults,
  fillsStage: true,
  inWords: (ballot) => ballot.text ?? "",
  folded: (ballot) => ({
    ...ballot,
    text: (ballot.text ?? "")
      .replace(/[\s\p{Cc}\p{Default_Ignorable_Code_Point}]/gu, "")
      .normalize("NFKC")
      .toUpperCase(),
  }),
  loadHost: () => import("./host"),
};
