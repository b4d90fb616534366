import { useLayoutEffect, useState } from "preact/hooks";
import { subscribe } from "../core/channels";
import { socket } from "../core/connection";
import { strings } from "../strings/common";
import { Icon } from "../ui/Icon";

interface Presence {
  count: number;
  /** The crew has a state, and the audience none. */
  withState: number;
}

/** The size of an item's audience, or undefined until it is known. Consoles and screens are crew, and aren't counted. */
export function useHeadCount(id: string, role: "audience" | "crew") {
  const [headCount, setHeadCount] = useState<number>();
  useLayoutEffect(() => {
    const channel = `poll/presence/${id}`;
    return subscribe<Presence>(
      channel,
      {
        onSubscribed: () => role === "crew" && void socket.transmitPublish(channel, { crew: true }),
        onMessage({ count, withState: crew }) {
          if (role === "audience") setHeadCount(Math.max(count - crew, 1));
          else if (crew > 0) setHeadCount(count - crew);
        },
      },
      { members: false },
    );
  }, [id]);
  return headCount;
}

export function HeadCount({ count }: { count: number | undefined }) {
  if (count === undefined) return null;
  return (
    <span class="head-count badge number">
      <Icon name="people" />
      {strings.here(count)}
    </span>
  );
}
