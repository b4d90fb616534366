import type { ComponentChildren } from "preact";
import { useNode } from "../core/nodes";
import type { View } from "../items/types";
import { PollDisplay } from "../poll/index";
import type { Poll } from "../poll/types";
import { pollStrings as text } from "../strings/poll";
import type { Entry } from "./types";

/** Shows a poll that was run again, `children`, beside the round before it. */
export function Rounds({ entry, view, children }: { entry?: Entry; view: View; children: ComponentChildren }) {
  const previousId = entry?.type === "poll" ? entry.previous : undefined;
  const previous = useNode<Poll>(previousId);
  if (!entry || !previousId || previous.error || previous.deleted) return <>{children}</>;
  const Heading = view === "host" ? "h3" : "h2";
  return (
    <div class="rounds">
      <section class="round">
        <Heading class={view === "participant" ? "visually-hidden" : "badge info"}>{text.round(entry.round)}</Heading>
        {children}
      </section>
      <section class="round earlier">
        <Heading class="badge">{text.round(entry.round - 1)}</Heading>
        {previous.fields && <PollDisplay id={previousId} item={previous.fields} view={view} />}
      </section>
    </div>
  );
}
