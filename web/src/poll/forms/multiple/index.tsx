import "./multiple.css";
import { ListBallot, listOptions } from "../../optionBallots";
import { OptionBars } from "../../OptionBars";
import type { Poll } from "../../types";
import type { BallotProps, PollForm } from "../form";
import { text } from "./strings";

const limitsOf = ({ minChoices = 1, maxChoices, options }: Poll): [number, number] => [
  minChoices,
  maxChoices ?? options.length,
];

const ascending = (choice: number[]): number[] => choice.sort((a, b) => a - b);

function Ticks(props: BallotProps) {
  const [least, most] = limitsOf(props.poll);
  return <ListBallot {...props} look="multiple" withResults least={least} most={most} arrange={ascending} />;
}

export const multiple: PollForm = {
  icon: "checklist",
  instruction: (poll) => text.choose(...limitsOf(poll), poll.options.length),
  Ballot: Ticks,
  showsResultsInBallot: true,
  Results: OptionBars,
  isRight: (choice, correct) => choice.length === correct.length && choice.every((index) => correct.includes(index)),
  inWords: listOptions,
  signedSettings: ["minChoices", "maxChoices"],
  loadHost: () => import("./host"),
};
