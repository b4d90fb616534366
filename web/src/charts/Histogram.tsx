import type { Tally } from "../poll/types";
import { formatNumber } from "../strings/format";
import { pollStrings as text } from "../strings/poll";
import { Figures, percentOf } from "./Bars";

/** A scale's distribution. The tallest pillar fills the height. */
export function Histogram({ options, tally: { counts, voters, mean, median } }: { options: string[]; tally: Tally }) {
  const most = Math.max(...(counts ?? []), 0);
  return (
    <>
      <ul class={options.length > 7 ? "histogram many" : "histogram"} aria-label={text.results}>
        {options.map((option, index) => (
          <li key={index}>
            <span class="bar-label user-text" dir="auto">
              {option}
            </span>
            <div class="pillar">
              {counts && <Figures count={counts[index]} voters={voters} />}
              <div class="fill" style={{ height: percentOf(counts?.[index] ?? 0, most) }} />
            </div>
          </li>
        ))}
      </ul>
      {mean !== undefined && median !== undefined && (
        <dl class="averages number">
          <div>
            <dt>{text.mean}</dt>
            <dd>{formatNumber(mean)}</dd>
          </div>
          <div>
            <dt>{text.median}</dt>
            <dd>{formatNumber(median)}</dd>
          </div>
        </dl>
      )}
    </>
  );
}
