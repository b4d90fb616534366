// The ballots of the forms whose answers are options.
import type { ComponentChildren } from "preact";
import { Figures, percentOf, seriesStyle } from "../charts/Bars";
import { directionOf, formatShares } from "../strings/format";
import { pollStrings as text } from "../strings/poll";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Badge } from "../ui/notices";
import { isSameBallot } from "./ballots";
import type { BallotProps } from "./forms/form";
import type { Ballot, Poll } from "./types";

export const optionNames = ({ choice = [] }: Ballot, { options }: Poll): string[] =>
  choice.map((index) => options[index]);

export const listOptions = (ballot: Ballot, poll: Poll): string => optionNames(ballot, poll).join(", ");

interface Look {
  /** A further class for the list. */
  look?: string;
  /** Each row has its count and a bar. */
  withResults?: boolean;
  /** A chosen row shows its place in place of a tick, and a screen reader says this after it. */
  placeInWords?(place: number): string;
}

interface OptionsProps extends Look, Pick<BallotProps, "poll" | "tally"> {
  chosen: number[];
  isLocked(index: number): boolean;
  onTap(index: number): void;
}

/** A row keeps its size and place whatever the results do. Figures stand outside its button, so they aren't read out as they change. */
function Options({ poll, tally, look = "", withResults, placeInWords, chosen, isLocked, onTap }: OptionsProps) {
  const correct = poll.closed ? poll.correct : undefined;
  const shares = formatShares(tally?.counts ?? [], tally?.voters ?? 0);
  return (
    <ul
      class={`options ${look}${withResults ? " inline" : ""}`}
      aria-label={text.options}
      dir={directionOf(poll.options)}
    >
      {poll.options.map((option, index) => {
        const place = chosen.indexOf(index) + 1;
        const count = withResults ? tally?.counts?.[index] : undefined;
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
                {place > 0 && (placeInWords ? place : <Icon name="check" />)}
              </span>
              <span class="user-text grow" dir="auto">
                {option}
              </span>
              {placeInWords && place > 0 && <span class="visually-hidden">{placeInWords(place)}</span>}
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

/** A tap on an option casts the ballot. */
export function TapBallot(props: BallotProps & Look) {
  const { current, locked, onCast } = props;
  return (
    <Options
      {...props}
      chosen={current?.choice ?? []}
      isLocked={() => locked}
      onTap={(index) => onCast({ choice: [index] })}
    />
  );
}

interface ListBallotProps extends BallotProps, Look {
  least: number;
  most: number;
  /** Puts the options, which come in the order of their taps, in the ballot's order. */
  arrange?(choice: number[]): number[];
  /** Further buttons, after the one that casts. */
  children?: ComponentChildren;
}

/** Taps gather options, and a button casts them. */
export function ListBallot(props: ListBallotProps) {
  const { current, draft, locked, least, most, arrange, onDraft, onCast } = props;
  const chosen = (draft ?? current)?.choice ?? [];
  const unchanged = isSameBallot({ choice: chosen }, current);
  function toggle(index: number) {
    const choice = chosen.includes(index) ? chosen.filter((other) => other !== index) : [...chosen, index];
    onDraft({ choice: arrange?.(choice) ?? choice });
  }
  return (
    <Form onSubmit={() => onCast({ choice: chosen })}>
      <Options
        {...props}
        chosen={chosen}
        isLocked={(index) => locked || (chosen.length >= most && !chosen.includes(index))}
        onTap={toggle}
      />
      {!locked && (
        <div class="row">
          <Button look="primary" size="large" class="grow" submit disabled={chosen.length < least || unchanged}>
            {current ? text.changeVote : text.vote}
          </Button>
          {props.children}
        </div>
      )}
    </Form>
  );
}
