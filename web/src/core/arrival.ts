// What came inside the page: snapshots of its item as a stranger sees it, so that a question needs no socket.
import type { NodeMessage } from "./nodes";

const block = document.getElementById("snapshots");
/** Back, or restoring a tab, takes a page of any age from the browser's cache. */
const isOld = (performance.getEntriesByType("navigation") as PerformanceNavigationTiming[])[0]?.type === "back_forward";
const snapshots: NodeMessage[] = isOld ? [] : JSON.parse(block?.textContent ?? "[]");
block?.remove();

/** By node. They may be out of date, and stand in only until the first connection. */
export const earlySnapshots = new Map(snapshots.map((message) => [message.id, message]));

/** Whether someone may be reading and voting before there is a socket. */
export const startsEarly = earlySnapshots.size > 0;
