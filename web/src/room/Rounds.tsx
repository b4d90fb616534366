import type { ComponentChildren } from "preact";
import { useNode } from "../core/nodes";
import { Damaged, isDamaged } from "../items/damage";
import type { View } from "../items/types";
import { PollDisplay } from "../poll/index";
import { Compared } from "../poll/Results";
import { asPoll, type Poll } from "../poll/types";
import { pollStrings as text } from "../strings/poll";
import type { Entry } from "./types";

interface RoundsProps {
  id: string;
  items: Entry[];
  view: View;
  /** Buttons for the earlier round. */
  controls?(id: string, poll: Poll): ComponentChildren;
  children: ComponentChildren;
}

/** Shows a poll that was run again, `children`, beside the round before it. */
export function Rounds({ id, items, view, controls, children }: RoundsProps) {
  const entry = items.find((item) => item.id === id && item.type === "poll");
  const earlier = items.find((item) => item.id === entry?.previous);
  const node = useNode<Poll>(earlier?.id);
  const poll = asPoll(node.fields);
  const title = useNode<Poll>(earlier && id).fields?.title;
  if (!entry || !earlier) return <>{children}</>;
  const Heading = view === "host" ? "h3" : "h2";
  return (
    <Compared.Provider value={true}>
      <div class="rounds">
        <section class="round">
          <Heading class={view === "participant" ? "visually-hidden" : "badge info"}>{text.round(entry.round)}</Heading>
          {children}
        </section>
        <section class={view === "participant" ? "round earlier card" : "round earlier"}>
          <Heading class="badge">{text.round(earlier.round)}</Heading>
          {poll && title && poll.title !== title && (
            <b class="user-text" dir="auto">
              {poll.title}
            </b>
          )}
          {isDamaged(node) && <Damaged />}
          {poll && controls?.(earlier.id, poll)}
          {poll && <PollDisplay id={earlier.id} item={poll} view={view} />}
        </section>
      </div>
    </Compared.Provider>
  );
}
