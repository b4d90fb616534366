import { Bars } from "../charts/Bars";
import type { ResultsProps } from "./forms/form";

/** A bar for each option. Without results it still lists them, for an audience that is choosing. */
export function OptionBars({ poll, tally }: ResultsProps) {
  return <Bars options={poll.options} counts={tally.counts} voters={tally.voters} correct={poll.correct} />;
}
