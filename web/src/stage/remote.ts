// The projector holds no key. It passes its keystrokes to a console that is open in the same browser.
import { useLayoutEffect, useRef } from "preact/hooks";
import { memoryKey } from "../core/memory";
import { randomId } from "../core/requests";
import { type Poll, resultsArePublic } from "../poll/types";
import type { Room } from "../room/types";

export type Command = "next" | "previous" | "close" | "reveal" | "blank";

/** What a screen shows, as far as it matters to a command. A member is undefined where it isn't known. */
export const positionOf = (room: Room | undefined, poll: Poll | undefined) => ({
  current: room && (room.current ?? null),
  screen: room?.screen,
  blank: room?.blank,
  closed: poll?.closed,
  hasResults: poll && resultsArePublic(poll),
});

export type Position = Partial<ReturnType<typeof positionOf>>;

/** A command is offered to every console and given to the first that accepts, so that it runs once. */
type Signal =
  | { step: "offer"; ticket: string; command: Command; seen: Position }
  | { step: "accept" | "run"; ticket: string; consoleId: string; command: Command; seen: Position }
  | { step: "done"; ticket: string; problem?: string };

const OFFER_TIMEOUT_MS = 1500;

function openChannel(id: string, onSignal: (signal: Signal, reply: (signal: Signal) => void) => void) {
  const channel = new BroadcastChannel(memoryKey(`remote:${id}`));
  channel.onmessage = ({ data }) => onSignal(data, (signal) => channel.postMessage(signal));
  return channel;
}

/** Resolves with false if no console accepts it, and rejects if the server refused the command. */
export function sendCommand(id: string, command: Command, seen: Position): Promise<boolean> {
  const ticket = randomId();
  return new Promise((resolve, reject) => {
    let given = false;
    const channel = openChannel(id, (signal, reply) => {
      if (signal.ticket !== ticket) return;
      if (signal.step === "accept" && !given) {
        given = true;
        clearTimeout(timer);
        reply({ ...signal, step: "run" });
      } else if (signal.step === "done") {
        channel.close();
        if (signal.problem) reject(new Error(signal.problem));
        else resolve(true);
      }
    });
    const timer = setTimeout(() => {
      channel.close();
      resolve(false);
    }, OFFER_TIMEOUT_MS);
    channel.postMessage({ step: "offer", ticket, command, seen } satisfies Signal);
  });
}

/** Makes this page a console for the item's projectors. A moderator only blanks. */
export function useRemoteCommands(
  id: string,
  isHost: boolean,
  run: (command: Command, seen: Position) => Promise<unknown>,
) {
  const latestRun = useRef(run);
  latestRun.current = run;
  useLayoutEffect(() => {
    const consoleId = randomId();
    const channel = openChannel(id, (signal, reply) => {
      if (signal.step === "offer" && (isHost || signal.command === "blank"))
        reply({ ...signal, step: "accept", consoleId });
      if (signal.step !== "run" || signal.consoleId !== consoleId) return;
      const { ticket, command, seen } = signal;
      latestRun.current(command, seen).then(
        () => reply({ step: "done", ticket }),
        (error: Error) => reply({ step: "done", ticket, problem: error.message }),
      );
    });
    return () => channel.close();
  }, [id, isHost]);
}
