import { useEffect, useState } from "preact/hooks";
import { subscribe } from "../core/channels";
import { strings } from "../strings/common";
import { Icon } from "../ui/Icon";

/** How many people have an item open, this browser included. Undefined until the server says. */
export function useHeadCount(id: string) {
  const [count, setCount] = useState<number>();
  useEffect(() => subscribe<{ count: number }>(`poll/presence/${id}`, { onMessage: (message) => setCount(message.count) }), [id]);
  return count;
}

export function HeadCount({ count }: { count: number | undefined }) {
  if (count === undefined) return null;
  return <span class="head-count badge number"><Icon name="people" />{strings.here(count)}</span>;
}
