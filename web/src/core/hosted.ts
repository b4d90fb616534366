import { browserMemory } from "./memory";
import { goTo } from "./urls";

/** An item that this browser can control. */
export interface Hosted {
  id: string;
  title: string;
  hostKey: string;
  /** The server has turned the key down. It is kept, since a restored backup could make it good again. */
  refused?: boolean;
}

/** Most recently opened first. */
export const hostedItems = () => browserMemory.get<Hosted[]>("hosted") ?? [];

export const hostedItem = (id: string) => hostedItems().find((item) => item.id === id);

const without = (id: string) => hostedItems().filter((item) => item.id !== id);

/** A key is its item's id and then a digit for its role, which is highest for the host. */
const rankOf = ({ id, hostKey, refused }: Hosted) => (refused ? 0 : Number(hostKey[id.length]));

/** Returns whether storage works. A moderator's link doesn't replace the host's key in the host's own browser. */
export function rememberHosted(item: Hosted) {
  const known = hostedItem(item.id);
  const kept = known && rankOf(known) > rankOf(item) ? known : item;
  return browserMemory.set("hosted", [kept, ...without(item.id)]);
}

/** Changes what is remembered with this key, if anything is. */
export function updateHosted(hostKey: string | undefined, changes: Partial<Hosted>) {
  browserMemory.set(
    "hosted",
    hostedItems().map((item) => (item.hostKey === hostKey ? { ...item, ...changes } : item)),
  );
}

export const forgetHosted = (id: string) => browserMemory.set("hosted", without(id));

/** The console's address below the site's root. The key is in the fragment, which browsers don't send. */
export const hostPath = (id: string, hostKey: string) => `${id}/host#key=${encodeURIComponent(hostKey)}`;

/** Remembers a new item and opens its console. A key in the address would stay in the browser's history. */
export function openNewItem({ id, hostKey }: { id: string; hostKey: string }, title: string) {
  goTo(rememberHosted({ id, hostKey, title }) ? `${id}/host` : hostPath(id, hostKey));
}
