// In an invite poll the voter is whoever holds the code, and one device may serve several in turn.
import { useLayoutEffect, useState } from "preact/hooks";
import { tabMemory } from "../core/memory";
import { takeFromFragment } from "../core/urls";
import { pollStrings as text } from "../strings/poll";
import { TextField } from "../ui/fields";

const CODE_LENGTH = 12;
const memoryName = (id: string) => `invite:${id}`;

/** The polls for which this page has been given a code, or has given one up. */
const known = new Set<string>();

/** A code lasts through a reload or Back. Whoever comes to the page anew may be someone else. */
function findCode(id: string) {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const lasts = known.has(id) || arrival?.type !== "navigate";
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
}

export function useInvite(id: string): Invite {
  const [typed, setTyped] = useState(() => findCode(id));
  useLayoutEffect(() => {
    // A page that Back brings out of the cache must not show a holder whom the tab has since left behind.
    const update = () => setTyped(findCode(id));
    addEventListener("pageshow", update);
    return () => removeEventListener("pageshow", update);
  }, []);
  const code = typed.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
  return {
    typed,
    code: code.length >= CODE_LENGTH ? code : "",
    set(next) {
      tabMemory.set(memoryName(id), next || undefined);
      setTyped(next);
    },
  };
}

export function InviteField({ invite }: { invite: Invite }) {
  return <TextField label={text.inviteCode} value={invite.typed} onChange={invite.set} />;
}
