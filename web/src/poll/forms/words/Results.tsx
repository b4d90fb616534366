import { pollStrings } from "../../../strings/poll";
import { Empty } from "../../../ui/notices";
import { isRevealed } from "../../types";
import type { ResultsProps } from "../form";
import { text } from "./strings";
import { WordCloud } from "./WordCloud";

export function WordResults({ poll, tally, view }: ResultsProps) {
  if (!isRevealed(tally)) return <Empty icon="eyeOff" title={pollStrings.voters(tally.voters)} />;
  // The tally's own word, since the poll's setting can arrive before the tally that follows it.
  const approved = poll.counting ? tally.approved : poll.approval;
  if (view === "overlay" && !approved) return <Empty icon="eyeOff" title={text.wordsNeedApproval} />;
  if (tally.words?.length) return <WordCloud words={tally.words} />;
  return (
    <Empty icon="cloud" title={tally.voters ? text.noWordsShown : poll.closed ? text.nobodyAnswered : text.noVotes} />
  );
}
