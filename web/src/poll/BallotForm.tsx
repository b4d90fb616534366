import { Figures, percentOf, seriesStyle } from "../charts/Bars";
import { WORD_LIMIT } from "../items/limits";
import { directionOf, formatShares } from "../strings/format";
import { pollStrings as text } from "../strings/poll";
import { Button } from "../ui/Button";
import { Form, TextField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Badge } from "../ui/notices";
import { type Ballot, hasShortLabels, type Poll, type Tally } from "./types";
import { isSameBallot } from "./voting";

interface BallotProps {
  poll: Poll;
  /** The ballot that has been sent, counted or not. */
  current?: Ballot;
  /** What has been ticked or typed since. */
  draft?: Ballot;
  locked: boolean;
  /** Results to draw inside the options' rows. */
  tally?: Tally;
  onDraft(ballot: Ballot): void;
  onCast(ballot: Ballot): void;
}

const limitsOf = ({ minChoices = 1, maxChoices, options }: Poll) => [minChoices, maxChoices ?? options.length] as const;

function howToAnswer(poll: Poll) {
  if (poll.kind === "multiple") return text.choose(...limitsOf(poll), poll.options.length);
  if (poll.kind === "ranked") return text.rank;
  if (poll.kind === "words") return poll.approval ? text.oneApprovedAnswer : text.oneAnswer;
  return text.tapOne;
}

export function instructionFor(poll: Poll) {
  if (poll.closed) return poll.replaced ? text.roundReplaced : text.votingClosed;
  if (poll.voting === "relay") return text.relayOnly;
  return poll.changeable ? howToAnswer(poll) : `${howToAnswer(poll)} ${text.noChanging}`;
}

interface OptionsProps extends Pick<BallotProps, "poll" | "tally"> {
  chosen: number[];
  isLocked(index: number): boolean;
  onTap(index: number): void;
}

/** A row keeps its size and place whatever the results do. Figures stand outside its button, so they aren't read out as they change. */
function Options({ poll, tally, chosen, isLocked, onTap }: OptionsProps) {
  const compact = poll.kind === "scale" && hasShortLabels(poll);
  const correct = poll.closed ? poll.correct : undefined;
  const inline = poll.kind === "single" || poll.kind === "multiple";
  const shares = formatShares(tally?.counts ?? [], tally?.voters ?? 0);
  return (
    <ul
      class={`options ${poll.kind}${compact ? " compact" : ""}${inline ? " inline" : ""}`}
      aria-label={text.options}
      dir={directionOf(poll.options)}
    >
      {poll.options.map((option, index) => {
        const place = chosen.indexOf(index) + 1;
        const count = inline ? tally?.counts?.[index] : undefined;
        const right = correct?.includes(index);
        return (
          <li key={index} style={seriesStyle(index)} class={correct && (right ? "right" : "wrong")}>
            <button
              type="button"
              aria-pressed={place > 0}
              aria-disabled={isLocked(index)}
              onClick={() => isLocked(index) || onTap(index)}
            >
              <span class="mark" aria-hidden="true">
                {place > 0 && (poll.kind === "ranked" ? place : <Icon name="check" />)}
              </span>
              <span class="user-text grow" dir="auto">
                {option}
              </span>
              {poll.kind === "ranked" && place > 0 && <span class="visually-hidden">{text.rankedAs(place)}</span>}
              {right && <Badge tone="success">{text.correct}</Badge>}
            </button>
            {tally && count !== undefined && (
              <>
                <Figures count={count} share={shares[index]} />
                <div class="track">
                  <div class="fill" style={{ width: percentOf(count, tally.voters) }} />
                </div>
              </>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function SeveralChoices({ poll, current, draft, locked, tally, onDraft, onCast }: BallotProps) {
  const chosen = (draft ?? current)?.choice ?? [];
  const [least, most] = limitsOf(poll);
  const setDraft = (choice: number[]) =>
    onDraft({ choice: poll.kind === "ranked" ? choice : choice.sort((a, b) => a - b) });
  const unchanged = isSameBallot({ choice: chosen }, current);
  return (
    <Form onSubmit={() => onCast({ choice: chosen })}>
      <Options
        poll={poll}
        tally={tally}
        chosen={chosen}
        isLocked={(index) => locked || (chosen.length >= most && !chosen.includes(index))}
        onTap={(index) =>
          setDraft(chosen.includes(index) ? chosen.filter((other) => other !== index) : [...chosen, index])
        }
      />
      {!locked && (
        <div class="row">
          <Button look="primary" size="large" class="grow" submit disabled={chosen.length < least || unchanged}>
            {current ? text.changeVote : text.vote}
          </Button>
          {poll.kind === "ranked" && (
            <Button size="large" disabled={!chosen.length} onClick={() => setDraft([])}>
              {text.startOver}
            </Button>
          )}
        </div>
      )}
    </Form>
  );
}

function WordBallot({ current, draft, locked, onDraft, onCast }: BallotProps) {
  const value = (draft ?? current)?.text ?? "";
  if (locked && !value) return null;
  return (
    <Form class="word-ballot" onSubmit={() => onCast({ text: value })}>
      <TextField
        label={text.yourAnswer}
        hideLabel
        placeholder={text.wordExample}
        value={value}
        onChange={(typed) => onDraft({ text: typed })}
        limit={WORD_LIMIT}
        disabled={locked}
        required
      />
      {!locked && (
        <Button look="primary" submit>
          {text.send}
        </Button>
      )}
    </Form>
  );
}

export function BallotForm(props: BallotProps) {
  const { poll, current, locked, tally, onCast } = props;
  if (poll.kind === "words") return <WordBallot {...props} />;
  if (poll.kind === "multiple" || poll.kind === "ranked") return <SeveralChoices {...props} />;
  return (
    <Options
      poll={poll}
      tally={tally}
      chosen={current?.choice ?? []}
      isLocked={() => locked}
      onTap={(index) => onCast({ choice: [index] })}
    />
  );
}
