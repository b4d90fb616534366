import "./ranked.css";
import { Button } from "../../../ui/Button";
import { ListBallot, optionNames } from "../../optionBallots";
import type { BallotProps, PollForm } from "../form";
import { RankedResults } from "./Results";
import { text } from "./strings";

function Ranking(props: BallotProps) {
  const { poll, current, draft, onDraft } = props;
  return (
    <ListBallot {...props} least={1} most={poll.options.length} placeInWords={text.rankedAs}>
      <Button size="large" disabled={!(draft ?? current)?.choice?.length} onClick={() => onDraft({ choice: [] })}>
        {text.startOver}
      </Button>
    </ListBallot>
  );
}

export const ranked: PollForm = {
  icon: "sorted",
  instruction: () => text.rank,
  Ballot: Ranking,
  Results: RankedResults,
  inWords: (ballot, poll) => optionNames(ballot, poll).join(" › "),
  signedSettings: ["method"],
  loadHost: () => import("./host"),
};
