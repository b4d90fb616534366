import "./scale.css";
import { pollStrings } from "../../../strings/poll";
import { listOptions, TapBallot } from "../../optionBallots";
import type { PollForm } from "../form";
import { hasShortLabels } from "./labels";
import { Distribution } from "./Results";

export const scale: PollForm = {
  icon: "slider",
  instruction: () => pollStrings.tapOne,
  Ballot: (props) => <TapBallot {...props} look={hasShortLabels(props.poll) ? "compact" : undefined} />,
  Results: Distribution,
  inWords: listOptions,
  // Only the first rules of counting sign the averages.
  unsignedFigures: ({ counting }) => (counting ? ["mean", "median"] : []),
  loadHost: () => import("./host"),
};
