import { pollHostStrings as text } from "../../strings/pollHost";
import { Button } from "../../ui/Button";
import { type Poll, resultsArePublic } from "../types";
import { canToggleResults, toggleResults } from "./actions";

export function ResultsButton({ id, poll }: { id: string; poll: Poll }) {
  if (!canToggleResults(poll)) return null;
  const shown = resultsArePublic(poll);
  return (
    <Button size="small" icon={shown ? "eyeOff" : "eye"} onClick={() => toggleResults(id, poll)}>
      {shown ? text.hideResults : text.showResults}
    </Button>
  );
}
