// What a presenter can do on the projector, as keys and as buttons.
import { useLayoutEffect, useRef } from "preact/hooks";
import { stageStrings as text } from "../strings/stage";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import type { IconName } from "../ui/Icon";

export type Action = keyof typeof text.actions;

/** Clickers send the page keys, and "b" or "." for their blanking button. The first key is the one shown. */
const CONTROLS: Record<Action, { icon: IconName; keys: string[] }> = {
  previous: { icon: "previous", keys: ["ArrowLeft", "ArrowUp", "PageUp"] },
  next: { icon: "next", keys: ["ArrowRight", "ArrowDown", "PageDown", " "] },
  close: { icon: "lock", keys: ["c"] },
  reveal: { icon: "eye", keys: ["r"] },
  blank: { icon: "eyeOff", keys: ["b", "."] },
  join: { icon: "people", keys: ["j"] },
  theme: { icon: "theme", keys: ["t"] },
  fullScreen: { icon: "expand", keys: ["f", "F5"] },
  help: { icon: "keyboard", keys: ["?"] },
};
const ACTIONS = Object.keys(CONTROLS) as Action[];
const keyName = (action: Action) =>
  ({ previous: "←", next: "→" })[action as string] ?? CONTROLS[action].keys[0].toUpperCase();

/** On a layout without Latin letters, a key counts as what stands in its place on an English keyboard. */
function keyOf({ key, code }: KeyboardEvent) {
  if (/^[ -~]$/.test(key)) return key.toLowerCase();
  return /^Key([A-Z])$/.exec(code)?.[1].toLowerCase() ?? (code === "Period" ? "." : key);
}

export function useKeys(run: (action: Action) => void) {
  const latestRun = useRef(run);
  latestRun.current = run;
  useLayoutEffect(() => {
    function pressKey(event: KeyboardEvent) {
      const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
      if (
        event.ctrlKey ||
        event.metaKey ||
        event.altKey ||
        event.repeat ||
        pressesButton ||
        document.querySelector("dialog")
      )
        return;
      const key = keyOf(event);
      const action = ACTIONS.find((candidate) => CONTROLS[candidate].keys.includes(key));
      if (!action) return;
      event.preventDefault();
      latestRun.current(action);
    }
    addEventListener("keydown", pressKey);
    return () => removeEventListener("keydown", pressKey);
  }, []);
}

export function Toolbar({ run }: { run(action: Action): unknown }) {
  return (
    // A clicked button must not take the focus, or Space would press it again in place of moving on.
    <nav class="stage-tools" aria-label={text.controls} onMouseDown={(event) => event.preventDefault()}>
      {ACTIONS.map((action) => (
        <Button
          key={action}
          look="quiet"
          icon={CONTROLS[action].icon}
          label={`${text.actions[action]} (${keyName(action)})`}
          onClick={() => run(action)}
        />
      ))}
    </nav>
  );
}

export function KeysHelp({ onClose }: { onClose(): void }) {
  return (
    <Dialog title={text.keysTitle} onClose={onClose}>
      <dl class="key-list">
        {ACTIONS.map((action) => (
          <>
            <dt>
              <kbd>{keyName(action)}</kbd>
            </dt>
            <dd>{text.actions[action]}</dd>
          </>
        ))}
      </dl>
      <p class="muted">{text.needsConsole}</p>
    </Dialog>
  );
}
