// In an invite poll the voter is whoever holds the code, and one device may serve several in turn.
import { useLayoutEffect, useState } from "preact/hooks";
import { memoryKey, tabMemory } from "../core/memory";
import { takeFromFragment } from "../core/urls";
import { pollStrings as text } from "../strings/poll";
import { TextField } from "../ui/fields";

const CODE_LENGTH = 12;
const memoryName = (id: string) => `invite:${id}`;

/** The polls for which this page has looked for a code. */
const known = new Set<string>();
const cleared = new BroadcastChannel(memoryKey("cleared-invites"));

/** Gives the code to this tab's next page. In a link, it would stay in the browser's history for the next voter. */
export function passInvite(id: string, code: string) {
  tabMemory.set(memoryName(id), code);
  tabMemory.set("invite-passed", id);
}

/** A code lasts through a reload or Back. Whoever comes to the page anew may be someone else. */
function findCode(id: string) {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const wasPassed = tabMemory.get("invite-passed") === id && tabMemory.set("invite-passed", undefined);
  const lasts = known.has(id) || wasPassed || arrival?.type !== "navigate";
  const code = takeFromFragment("invite") ?? (lasts ? tabMemory.get<string>(memoryName(id)) : undefined) ?? "";
  known.add(id);
  tabMemory.set(memoryName(id), code || undefined);
  return code;
}

export interface Invite {
  typed: string;
  /** Empty until all of a code is there. */
  code: string;
  set(typed: string): void;
  /** In every tab. */
  clear(): void;
}

export function useInvite(id: string): Invite {
  const [typed, setTyped] = useState(() => findCode(id));
  function set(next: string) {
    tabMemory.set(memoryName(id), next || undefined);
    setTyped(next);
  }
  useLayoutEffect(() => {
    // A page that Back brings out of the cache must not show a holder whom the tab has since left behind.
    const update = () => setTyped(findCode(id));
    const follow = ({ data }: MessageEvent) => data === id && set("");
    addEventListener("pageshow", update);
    cleared.addEventListener("message", follow);
    return () => {
      removeEventListener("pageshow", update);
      cleared.removeEventListener("message", follow);
    };
  }, []);
  function clear() {
    set("");
    cleared.postMessage(id);
  }
  const code = typed.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
  return { typed, code: code.length >= CODE_LENGTH ? code : "", set, clear };
}

export function InviteField({ invite }: { invite: Invite }) {
  return <TextField label={text.inviteCode} value={invite.typed} onChange={invite.set} />;
}
