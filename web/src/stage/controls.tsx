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
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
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
    <nav class="stage-tools" aria-label={text.controls}>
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
