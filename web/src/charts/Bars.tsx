import type { ComponentChildren } from "preact";
import { directionOf, formatShares } from "../strings/format";
import { pollStrings } from "../strings/poll";
import { Badge } from "../ui/notices";

const SERIES_COUNT = 6;

/** Sets the colour that a chart's parts draw with. */
export const seriesStyle = (index: number) => ({ "--series": `var(--series-${index % SERIES_COUNT})` });

export const percentOf = (part: number, whole: number) => `${whole ? (100 * part) / whole : 0}%`;

/** An option's count and share, as text. */
export function Figures({ count, share }: { count: number; share: string }) {
  return (
    <span class="figures number">
      <span class="figures-count">{pollStrings.votes(count)}</span> <b>{share}</b>
    </span>
  );
}

/** The line above a bar. `children` are its figures. */
export function BarText({
  option,
  badge,
  children,
}: {
  option: string;
  badge: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <div class="bar-text">
      <span class="bar-name">
        <span class="bar-label user-text" dir="auto">
          {option}
        </span>
        {badge}
      </span>
      {children}
    </div>
  );
}

interface BarsProps {
  options: string[];
  /** Without counts, the options are listed with empty bars. */
  counts?: number[];
  voters: number;
  correct?: number[];
}

/** Shares are of voters, so those of a multiple-choice poll can add up to more than 100%. Rows never change places. */
export function Bars({ options, counts, voters, correct }: BarsProps) {
  const shares = formatShares(counts ?? [], voters);
  return (
    <ul class={options.length > 12 ? "bars many" : "bars"} aria-label={pollStrings.results} dir={directionOf(options)}>
      {options.map((option, index) => (
        <li key={index} style={seriesStyle(index)} class={correct && (correct.includes(index) ? "right" : "wrong")}>
          <BarText
            option={option}
            badge={
              correct?.includes(index) && (
                <Badge tone="success" icon="check">
                  {pollStrings.correct}
                </Badge>
              )
            }
          >
            {counts && <Figures count={counts[index] ?? 0} share={shares[index]} />}
          </BarText>
          <div class="track">
            <div class="fill" style={{ width: percentOf(counts?.[index] ?? 0, voters) }} />
          </div>
        </li>
      ))}
    </ul>
  );
}
