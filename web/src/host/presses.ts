// Steps of a presentation. A press acts on the state that the presenter saw, at once, or not at all.
import { useLayoutEffect, useRef } from "preact/hooks";
import { refusal } from "../core/errors";
import type { NodeMessage } from "../core/nodes";
import { askOnce } from "../core/requests";
import { type Command, type Position, useRemoteCommands } from "../stage/remote";
import { hostStrings as text } from "../strings/host";

/** A step that can't be taken back needs the screen to have stood for this long, so a double press can't reach it. */
const DWELL_MS = 1000;
/** The same key again this soon is a bounce or a double press. Going back shows nothing new, and may be quick. */
const REPEAT_MS = 300;
const STALE_MS = 2000;

export interface Step {
  name: keyof typeof text.steps;
  /** It ends the voting, or starts a timer. */
  isGrave?: boolean;
  run?(): Promise<unknown>;
}

export const readNow = async <Fields>(node: string): Promise<Fields> =>
  (await askOnce<NodeMessage<Fields>>("poll/get", { node })).fields;

export const writeNow = (path: string, body: object, method = "PATCH"): Promise<unknown> =>
  askOnce("poll/put", { method, path, body });

const agrees = (seen: Position, actual: Position) =>
  Object.entries(seen).every(([name, value]) => value === undefined || value === actual[name as keyof Position]);

/**
 * Takes presses from the item's projectors, and returns the function for the console's own. `plan` reads the state
 * afresh, and says what a command would do there.
 */
export function usePresses(
  id: string,
  isHost: boolean,
  position: Position,
  plan: (command: Command) => Promise<{ position: Position; step?: Step }>,
): (command: Command) => Promise<void> {
  const state = useRef({ isBusy: false, movedMs: -Infinity, pressedMs: 0, command: "" }).current;
  useLayoutEffect(
    () => () => void (state.movedMs = performance.now()),
    [position.current, position.screen, position.blank],
  );

  async function press(command: Command, seen: Position) {
    if (state.isBusy) return;
    const pressedMs = performance.now();
    if (command === state.command && command !== "previous" && pressedMs - state.pressedMs < REPEAT_MS)
      throw new Error(text.pressAgain);
    Object.assign(state, { command, pressedMs });
    state.isBusy = true;
    try {
      const { position: actual, step } = await plan(command);
      if (performance.now() - pressedMs > STALE_MS) throw refusal({ name: "Timeout" });
      if (!step?.run || !agrees(command === "blank" ? { blank: seen.blank } : seen, actual)) return;
      if (step.isGrave && pressedMs - state.movedMs < DWELL_MS) throw new Error(text.pressAgain);
      await step.run();
      state.movedMs = performance.now();
    } finally {
      state.isBusy = false;
    }
  }
  useRemoteCommands(id, isHost, press);
  return (command) => press(command, position);
}
