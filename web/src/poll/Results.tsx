import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Bars } from "../charts/Bars";
import { RankedResults } from "../charts/Ranked";
import { Scale } from "../charts/Scale";
import { WordCloud } from "../charts/WordCloud";
import { serverNowMs, useServerNowMs } from "../core/server";
import { isOnStage, type View } from "../items/types";
import { pollStrings as text } from "../strings/poll";
import { Fit } from "../ui/Fit";
import { Icon } from "../ui/Icon";
import { Empty } from "../ui/notices";
import { isRevealed, type Poll, type Tally } from "./types";

const COUNTDOWN_FROM_MS = 3_600_000;
const URGENT_MS = 10_000;

/** True where results stand beside another round's. */
export const Compared = createContext(false);

export function Deadline({ poll: { closed, closesAt } }: { poll: Poll }) {
  const closesMs = closesAt && !closed ? Date.parse(closesAt) : undefined;
  const near = closesMs !== undefined && closesMs - serverNowMs() <= COUNTDOWN_FROM_MS;
  const nowMs = useServerNowMs(closesMs === undefined ? undefined : near ? 250 : 10_000);
  if (closed)
    return (
      <span class="badge deadline">
        <Icon name="lock" />
        {text.closed}
      </span>
    );
  if (!closesAt || closesMs === undefined) return null;
  return (
    <span class={`badge deadline number ${closesMs - nowMs < URGENT_MS ? "error" : "info"}`} role="timer">
      <Icon name="clock" />
      {near ? text.timeLeft(closesMs - nowMs) : text.closesAt(closesAt)}
    </span>
  );
}

export function PollStatus({ tally, note }: { tally: Tally; note?: string }) {
  const { voters, relayed, withheld } = tally;
  const remarks = [relayed && text.relayed(relayed), withheld && text.wordsWithheld(withheld), note].filter(Boolean);
  return (
    <p class="poll-status muted number">
      <b>{text.voters(voters)}</b>
      {remarks.map((remark) => ` · ${remark}`)}
    </p>
  );
}

function Words({ poll, tally, view }: ResultsProps) {
  if (!isRevealed(tally)) return <Empty icon="eyeOff" title={text.voters(tally.voters)} />;
  // The tally's own word, since the poll's setting can arrive before the tally that follows it.
  const approved = poll.counting ? tally.approved : poll.approval;
  if (view === "overlay" && !approved) return <Empty icon="eyeOff" title={text.wordsNeedApproval} />;
  if (tally.words?.length) return <WordCloud words={tally.words} />;
  return (
    <Empty icon="words" title={tally.voters ? text.noWordsShown : poll.closed ? text.nobodyAnswered : text.noVotes} />
  );
}

interface ResultsProps {
  poll: Poll;
  tally: Tally;
  view: View;
}

/** The chart that suits the poll. Without results it still lists the options, for an audience that is choosing. */
export function PollResults(props: ResultsProps) {
  const { poll, tally, view } = props;
  const compared = useContext(Compared);
  if (poll.kind === "words") return <Words {...props} />;
  const onStage = isOnStage(view);
  const chart =
    poll.kind === "scale" ? (
      <Scale poll={poll} tally={tally} compared={compared} />
    ) : poll.kind === "ranked" && tally.winner !== undefined ? (
      <RankedResults poll={poll} tally={tally} detailed={!onStage} />
    ) : (
      <Bars options={poll.options} counts={tally.counts} voters={tally.voters} correct={poll.correct} />
    );
  return onStage ? <Fit>{chart}</Fit> : chart;
}
