import { browserMemory } from "./memory";
import { goTo } from "./urls";

/** An item that this browser can control. */
interface Hosted {
  id: string;
  title: string;
  hostKey: string;
}

/** Most recently opened first. */
export const hostedItems = () => browserMemory.get<Hosted[]>("hosted") ?? [];

const without = (id: string) => hostedItems().filter((item) => item.id !== id);

/** Returns whether the browser kept it. */
export const rememberHosted = (item: Hosted) => browserMemory.set("hosted", [item, ...without(item.id)]);

export const forgetHosted = (id: string) => browserMemory.set("hosted", without(id));

/** The console's address below the site's root. The key is in the fragment, which browsers don't send. */
export const hostPath = (id: string, hostKey: string) => `${id}/host#key=${encodeURIComponent(hostKey)}`;

/** Remembers a new item and opens its console. */
export function openNewItem({ id, hostKey }: { id: string; hostKey: string }, title: string) {
  rememberHosted({ id, hostKey, title });
  goTo(hostPath(id, hostKey));
}
