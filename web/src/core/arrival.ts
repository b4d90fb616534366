// What came inside the page: snapshots of its item as a stranger sees it, so that a question needs no socket.
import type { NodeMessage } from "./nodes";

/** The other kinds have nothing to show until their further nodes have come. */
const DRAWN_AT_ONCE: unknown[] = ["poll", "room"];

const block = document.getElementById("snapshots");
const snapshots: NodeMessage[] = JSON.parse(block?.textContent ?? "[]");
block?.remove();

/** By node. They may be out of date, and stand in only until the first connection. */
export const earlySnapshots = new Map(
  snapshots.filter(({ fields }) => DRAWN_AT_ONCE.includes(fields.type)).map((message) => [message.id, message]),
);

/** Whether someone may be reading and voting before there is a socket. */
export const startsEarly = earlySnapshots.size > 0;
