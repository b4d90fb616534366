import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { download } from "../../core/http";
import { writeNow } from "../../host/presses";
import { IsHost, Placement } from "../../host/role";
import { itemPath } from "../../items/types";
import { pollHostStrings as text } from "../../strings/pollHost";
import { Button } from "../../ui/Button";
import { confirmAction } from "../../ui/Dialog";
import { Menu } from "../../ui/Menu";
import { Notice } from "../../ui/notices";
import type { PollForm } from "../forms/form";
import { hostFormOf } from "../forms/lookup";
import { isRevealed, type Poll, resultsArePublic, resultsRule, type Tally } from "../types";
import { canToggleVoting } from "./actions";
import { EditDialog } from "./EditDialog";
import { Invites } from "./Invites";
import { PaperBallotDialog } from "./PaperBallotDialog";
import { ResultsButton } from "./ResultsButton";

interface PanelProps {
  id: string;
  poll: Poll;
  form: PollForm;
  tally?: Tally;
}

function Exports({ id, poll }: PanelProps) {
  const entries = Object.entries({ ...text.exports, ...hostFormOf(poll).exports, ...text.auditExport }).map(
    ([file, [label, hint]]) => ({
      label,
      hint,
      onSelect: () => download(`api/polls/${id}/${file}`),
    }),
  );
  return <Menu icon="download" text={text.export} entries={entries} />;
}

function Controls(props: PanelProps) {
  const { id, poll, form, tally } = props;
  const [dialog, setDialog] = useState<"edit" | "paper">();
  const close = () => setDialog(undefined);
  const placement = useContext(Placement);
  const isUnseen = placement === "hidden" && !poll.closed && !tally?.voters;
  async function closeOrReopen() {
    if (poll.voting === "invite" && !(await confirmAction(text.closeForGood, text.closeForGoodConsequence, text.close)))
      return;
    await writeNow(itemPath(id), { closed: !poll.closed });
  }
  return (
    <div class="row wrap">
      {canToggleVoting(poll) && !isUnseen && (
        <Button size="small" icon={poll.closed ? "unlock" : "lock"} onClick={closeOrReopen}>
          {poll.closed ? text.reopen : text.close}
        </Button>
      )}
      <ResultsButton id={id} poll={poll} />
      <Button size="small" icon="edit" onClick={() => setDialog("edit")}>
        {text.edit}
      </Button>
      {!poll.closed && poll.voting !== "invite" && (
        <Button size="small" icon="plus" onClick={() => setDialog("paper")}>
          {text.paperBallot}
        </Button>
      )}
      {isRevealed(tally) && <Exports {...props} />}
      {dialog === "edit" && (
        <EditDialog
          id={id}
          poll={poll}
          frozen={Boolean(tally?.voters)}
          inRoom={placement !== "alone"}
          onClose={close}
        />
      )}
      {dialog === "paper" && <PaperBallotDialog id={id} poll={poll} form={form} onClose={close} />}
    </div>
  );
}

/** The console's controls around `children`, the results. */
export function PollHost({ children, ...props }: PanelProps & { children: ComponentChildren }) {
  const { id, poll, tally } = props;
  const { Moderation } = hostFormOf(poll);
  const isHost = useContext(IsHost);
  return (
    <div class="stack poll-host">
      {isHost && <Controls {...props} />}
      {children}
      {isRevealed(tally) && !resultsArePublic(poll) && (
        <Notice icon="eyeOff">{text.audienceDoesNotSee[resultsRule(poll)]}</Notice>
      )}
      {Moderation && <Moderation id={id} tally={tally} />}
      {isHost && poll.voting === "invite" && <Invites id={id} poll={poll} voters={tally?.voters} />}
    </div>
  );
}
