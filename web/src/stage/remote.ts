// The projector holds no key. It passes its keystrokes to a console that is open in the same browser.
import { useLayoutEffect, useRef } from "preact/hooks";
import { memoryKey } from "../core/memory";
import { randomId } from "../core/requests";

export type Command = "next" | "previous" | "close" | "reveal" | "blank";

/** A command is offered to every console and given to the first that accepts, so that it runs once. */
type Signal =
  | { step: "offer"; ticket: string; command: Command }
  | { step: "accept" | "run"; ticket: string; consoleId: string; command: Command }
  | { step: "done"; ticket: string; problem?: string };

const OFFER_TIMEOUT_MS = 1500;

function openChannel(id: string, onSignal: (signal: Signal, reply: (signal: Signal) => void) => void) {
  const channel = new BroadcastChannel(memoryKey(`remote:${id}`));
  channel.onmessage = ({ data }) => onSignal(data, (signal) => channel.postMessage(signal));
  return channel;
}

/** Resolves with false if no console accepts it, and rejects if the server refused the command. */
export function sendCommand(id: string, command: Command): Promise<boolean> {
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
    channel.postMessage({ step: "offer", ticket, command } satisfies Signal);
  });
}

/** Makes this page a console for the item's projectors. Commands run one after another. A moderator only blanks. */
export function useRemoteCommands(id: string, isHost: boolean, run: (command: Command) => Promise<unknown>) {
  const latestRun = useRef(run);
  latestRun.current = run;
  useLayoutEffect(() => {
    const consoleId = randomId();
    let queue = Promise.resolve();
    const channel = openChannel(id, (signal, reply) => {
      if (signal.step === "offer" && (isHost || signal.command === "blank"))
        reply({ ...signal, step: "accept", consoleId });
      if (signal.step !== "run" || signal.consoleId !== consoleId) return;
      const { ticket, command } = signal;
      queue = queue
        .then(() => latestRun.current(command))
        .then(
          () => reply({ step: "done", ticket }),
          (error: Error) => reply({ step: "done", ticket, problem: error.message }),
        );
    });
    return () => channel.close();
  }, [id, isHost]);
}
