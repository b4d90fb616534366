import "./poll.css";
import { useNode } from "../core/nodes";
import { isOnStage, type ItemProps } from "../items/types";
import { pollStrings as text } from "../strings/poll";
import { lazy } from "../ui/lazy";
import { Loading } from "../ui/notices";
import { formOf, withHostForms } from "./forms/lookup";
import { PollParticipant } from "./Participant";
import { Deadline, PollResults, PollStatus } from "./Results";
import { isRevealed, type Poll, resultsArePublic, resultsRule, sealsResults, type Tally } from "./types";
import { UnknownForm } from "./UnknownForm";

const PollHost = lazy(async () => (await withHostForms(import("./host/Panel"))).PollHost);

export const CreateFields = lazy(async () => (await withHostForms(import("./host/PollFields"))).PollFields);

/** A poll's results without its ballot or controls. */
export function PollDisplay({ id, item: poll, view }: ItemProps<Poll>) {
  const known = useNode<Tally>(`${id}/tally`).fields;
  const form = formOf(poll);
  if (!form) return <UnknownForm canReload={!isOnStage(view)} />;
  if (!known) return <Loading />;
  // This browser may have voted, and so know more than those who watch its screen may.
  const tally = isOnStage(view) && !resultsArePublic(poll) ? { voters: known.voters } : known;
  const reason =
    sealsResults(poll) && !poll.closed
      ? "sealed"
      : resultsRule(poll) === "afterVote"
        ? "afterClose"
        : resultsRule(poll);
  return (
    <>
      <PollResults form={form} poll={poll} tally={tally} view={view} />
      <div class="row spread">
        <PollStatus tally={tally} note={isRevealed(tally) ? undefined : text.withheld[reason]} />
        <Deadline poll={poll} />
      </div>
    </>
  );
}

export function Item(props: ItemProps<Poll>) {
  const { id, item: poll, view } = props;
  const tally = useNode<Tally>(`${id}/tally`).fields;
  const form = formOf(poll);
  if (!form || isOnStage(view)) return <PollDisplay {...props} />;
  if (view === "participant") return <PollParticipant id={id} poll={poll} form={form} tally={tally} />;
  return (
    <PollHost id={id} poll={poll} form={form} tally={tally}>
      <PollDisplay {...props} />
    </PollHost>
  );
}
