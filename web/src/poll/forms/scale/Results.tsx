import { useRef } from "preact/hooks";
import { Figures, percentOf } from "../../../charts/Bars";
import { directionOf, formatAverage, formatShares } from "../../../strings/format";
import { pollStrings } from "../../../strings/poll";
import { useSize } from "../../../ui/measuring";
import type { Poll, Tally } from "../../types";
import type { ResultsProps } from "../form";
import { hasShortLabels } from "./labels";
import { text } from "./strings";

/** What a pillar needs for its figures, and for each letter of its label's longest word. */
const LEAST_PILLAR_EM = 3.2;
const LETTER_EM = 0.6;

function stepAt(counts: number[], place: number) {
  let step = 0;
  while (step < counts.length - 1 && place >= counts[step]) place -= counts[step++];
  return step;
}

/** The first rules of counting signed a mean even where the labels, being no rising whole numbers, contradict it. */
const meanHolds = ({ counting, options }: Poll) =>
  counting || options.every((label, step) => /^-?\d+$/.test(label) && !(Number(label) <= Number(options[step - 1])));

/** Steps that state no number have no mean, but there is still a middle answer. */
function Averages({ poll, tally: { counts, voters, mean, median } }: { poll: Poll; tally: Tally }) {
  if (!counts || !voters) return null;
  const middle = new Set([Math.floor((voters - 1) / 2), Math.floor(voters / 2)].map((place) => stepAt(counts, place)));
  const averages =
    mean !== undefined && median !== undefined && meanHolds(poll)
      ? { [text.mean]: formatAverage(mean), [text.median]: formatAverage(median) }
      : { [text.median]: [...middle].map((step) => poll.options[step]).join(" / ") };
  return (
    <dl class="averages number">
      {Object.entries(averages).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd dir="auto">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/**
 * A scale's distribution. Where there is room the steps are pillars, of which the tallest fills the height. Otherwise,
 * and when `compared` with another round, they are rows on an axis from nobody to everyone.
 */
export function Distribution({ poll, tally, compared }: ResultsProps) {
  const { options } = poll;
  const { counts, voters } = tally;
  const list = useRef<HTMLUListElement>(null);
  const { width } = useSize(list);
  // A stage shrinks the font to fit, which must not change the choice.
  const frame = list.current?.closest(".fit") ?? list.current;
  const widthEm = frame ? width / parseFloat(getComputedStyle(frame).fontSize) : 0;
  const longestWord = Math.max(...options.flatMap((label) => label.split(/\s/).map((word) => word.length)));
  const upright = !compared && widthEm / options.length >= Math.max(LEAST_PILLAR_EM, longestWord * LETTER_EM);
  const shares = formatShares(counts ?? [], voters);
  const most = Math.max(...(counts ?? []), 0);
  return (
    <>
      <ul
        ref={list}
        class={upright ? "histogram" : hasShortLabels(poll) ? "scale-rows" : "scale-rows wordy"}
        aria-label={pollStrings.results}
        dir={directionOf(options)}
      >
        {options.map((option, step) => (
          <li key={step}>
            <span class="bar-label user-text" dir="auto">
              {option}
            </span>
            <div class="pillar">
              {counts && <Figures count={counts[step]} share={shares[step]} />}
              <div class="track" style={upright ? { height: percentOf(counts?.[step] ?? 0, most) } : undefined}>
                <div class="fill" style={upright ? undefined : { width: percentOf(counts?.[step] ?? 0, voters) }} />
              </div>
            </div>
          </li>
        ))}
      </ul>
      <Averages poll={poll} tally={tally} />
    </>
  );
}
