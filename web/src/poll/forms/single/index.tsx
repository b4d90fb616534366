import { pollStrings } from "../../../strings/poll";
import { listOptions, TapBallot } from "../../optionBallots";
import { OptionBars } from "../../OptionBars";
import type { PollForm } from "../form";

export const single: PollForm = {
  icon: "poll",
  instruction: () => pollStrings.tapOne,
  Ballot: (props) => <TapBallot {...props} withResults />,
  showsResultsInBallot: true,
  Results: OptionBars,
  isRight: ([chosen], correct) => correct.includes(chosen),
  inWords: listOptions,
  loadHost: () => import("./host"),
};
