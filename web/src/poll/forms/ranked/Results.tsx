import type { ComponentChildren } from "preact";
import { BarText, Figures, percentOf, seriesStyle } from "../../../charts/Bars";
import { isOnStage } from "../../../items/types";
import { formatNumber, formatShares } from "../../../strings/format";
import { pollStrings } from "../../../strings/poll";
import { Folded } from "../../../ui/Folded";
import { Icon } from "../../../ui/Icon";
import { Badge } from "../../../ui/notices";
import { OptionBars } from "../../OptionBars";
import type { Poll, Runoff, Tally } from "../../types";
import type { ResultsProps } from "../form";
import { text } from "./strings";

const NAMED_COLUMNS = 6;

/** When the last two tie, the count goes on to a round of one, whose 100% would pass for a landslide. */
function untilLastPair(runoff: Runoff, optionCount: number): Runoff {
  return {
    ...runoff,
    rounds: runoff.rounds.slice(0, optionCount - 1),
    eliminated: runoff.eliminated.slice(0, optionCount - 2),
  };
}

/** Those who would win under some order of the list. A tally under the first rules shows only the plainest cases. */
function tiedWinners({ counting, method, options }: Poll, { tied = [], irv, schulze }: Tally): number[] {
  if (counting) return tied;
  if (method === "schulze") return schulze?.tied ?? [];
  return irv?.ties.find(({ round, by }) => round + 2 === options.length && by === "listOrder")?.options ?? [];
}

/** Every round in one chart: a bar is an option's first choices, and then what each round passed to it. */
function RunoffBars({ options, runoff: { rounds, eliminated } }: { options: string[]; runoff: Runoff }) {
  const inPlay = rounds.map((round) => round.reduce((sum, count) => sum + count, 0));
  const lastInPlay = inPlay[rounds.length - 1];
  const shares = rounds.map((round, number) => formatShares(round, inPlay[number]));
  const scale = Math.max(...rounds.flat(), lastInPlay / 2) * 1.08;
  return (
    <>
      <ul class={options.length > 12 ? "bars runoff many" : "bars runoff"} aria-label={pollStrings.results}>
        {options.map((option, index) => {
          const outAfter = eliminated.indexOf(index);
          const lastRound = outAfter < 0 ? rounds.length - 1 : outAfter;
          return (
            <li key={index} class={outAfter < 0 ? undefined : "out"}>
              <BarText option={option} badge={outAfter >= 0 && <Badge>{text.outAfter(outAfter + 1)}</Badge>}>
                <Figures count={rounds[lastRound][index]} share={shares[lastRound][index]} />
              </BarText>
              <div class="track">
                {rounds.slice(0, lastRound + 1).map((round, number) => {
                  const gain = round[index] - (rounds[number - 1]?.[index] ?? 0);
                  return (
                    <div
                      class="fill"
                      style={{ ...seriesStyle(number ? eliminated[number - 1] : index), width: percentOf(gain, scale) }}
                    />
                  );
                })}
                {outAfter < 0 && (
                  <div class="majority" style={{ insetInlineStart: percentOf(lastInPlay / 2, scale) }} />
                )}
              </div>
            </li>
          );
        })}
      </ul>
      <small class="muted chart-key">{text.runoffKey(rounds.length)}</small>
    </>
  );
}

interface TableProps {
  label: string;
  caption?: string;
  rows: string[];
  columns: string[];
  cell(row: number, column: number): ComponentChildren;
}

function Table({ label, caption, rows, columns, cell }: TableProps) {
  return (
    <div class="table-frame" role="group" aria-label={label} tabIndex={0}>
      <table class="table">
        {caption && <caption class="chart-key">{caption}</caption>}
        <thead>
          <tr>
            <th scope="col">
              <span class="visually-hidden">{text.option}</span>
            </th>
            {columns.map((name) => (
              <th scope="col">
                <bdi class="user-text">{name}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((name, row) => (
            <tr>
              <th scope="row">
                <bdi class="user-text">{name}</bdi>
              </th>
              {columns.map((_, column) => cell(row, column))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function RoundsTable({ options, runoff: { rounds, eliminated } }: { options: string[]; runoff: Runoff }) {
  const cell = (option: number, round: number) =>
    eliminated.slice(0, round).includes(option) ? (
      <td class="void">{text.out}</td>
    ) : (
      <td>{formatNumber(rounds[round][option])}</td>
    );
  return (
    <Table
      label={text.everyRound}
      rows={options}
      columns={rounds.map((_, round) => pollStrings.round(round + 1))}
      cell={cell}
    />
  );
}

function PairwiseTable({ options, pairwise }: { options: string[]; pairwise: number[][] }) {
  const numbered = options.length > NAMED_COLUMNS;
  function cell(row: number, column: number) {
    if (row === column) return <td class="void">–</td>;
    const won = pairwise[row][column] > pairwise[column][row];
    return (
      <td class={won ? "won" : undefined}>
        {formatNumber(pairwise[row][column])}
        {won && <span class="visually-hidden">{text.wins}</span>}
      </td>
    );
  }
  return (
    <Table
      label={text.headToHead}
      caption={text.pairwiseKey}
      rows={numbered ? options.map((option, index) => `${index + 1}. ${option}`) : options}
      columns={numbered ? options.map((_, index) => String(index + 1)) : options}
      cell={cell}
    />
  );
}

/** Only the winner by the poll's own method is named. Off the stage, the other tables follow, folded. */
export function RankedResults(props: ResultsProps) {
  const { poll, tally, view } = props;
  const detailed = !isOnStage(view);
  const { options, method = "irv" } = poll;
  const { irv, schulze, winner } = tally;
  if (!irv || !schulze || winner === undefined) return <OptionBars {...props} />;
  const names = (indexes: number[]) => indexes.map((index) => options[index]);
  const tied = tiedWinners(poll, tally);
  const runoff = untilLastPair(irv, options.length);
  const ties =
    method === "irv" ? irv.ties.filter(({ round, by }) => round < runoff.eliminated.length || by !== "listOrder") : [];
  const notes = ties.map((tie) => text.runoffTie(tie.round + 1, names(tie.options), tie.by));
  if (tied.length) notes.push(text.listOrderGives(options[winner]));
  const pairwise = <PairwiseTable options={options} pairwise={schulze.pairwise} />;
  return (
    <>
      <p class="verdict">
        {!tied.length && <Icon name="trophy" />}
        {tied.length ? text.tie : tally.final ? text.winner : text.leading}{" "}
        <b>
          {names(tied.length ? tied : [winner]).map((name, place) => [
            place > 0 && ", ",
            <bdi class="user-text">{name}</bdi>,
          ])}
        </b>{" "}
        <small class="muted">{text.methods[method]}</small>
      </p>
      {method === "irv" ? <RunoffBars options={options} runoff={runoff} /> : pairwise}
      {(detailed ? notes : notes.slice(-1)).map((note) => (
        <small class="muted chart-key">{note}</small>
      ))}
      {detailed && method === "irv" && (
        <div>
          <Folded title={text.everyRound}>
            <RoundsTable options={options} runoff={runoff} />
          </Folded>
          <Folded title={text.headToHead}>{pairwise}</Folded>
        </div>
      )}
    </>
  );
}
