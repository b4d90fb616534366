import { useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "./Button";
import { Icon, type IconName } from "./Icon";

export interface MenuEntry {
  label: string;
  hint?: string;
  icon?: IconName;
  danger?: boolean;
  onSelect(): unknown;
}

interface MenuProps {
  icon: IconName;
  /** The button's text. Without it, give a `label`. */
  text?: string;
  label?: string;
  entries: (MenuEntry | false | undefined)[];
}

const EDGE_PX = 8;

/** The list ends where its button does, unless that would put its start off the screen. */
function keepInSight(list: HTMLElement | null) {
  if (!list) return;
  list.style.transform = "";
  list.style.transform = `translateX(${Math.max(0, EDGE_PX - list.getBoundingClientRect().left)}px)`;
}

/** A button that unfolds a list of actions. */
export function Menu({ icon, text, label, entries }: MenuProps) {
  const element = useRef<HTMLDetailsElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const [run, busy] = useAction();
  function fold() {
    element.current?.removeAttribute("open");
    element.current?.querySelector("summary")?.focus();
  }
  useLayoutEffect(() => {
    const foldIfOutside = (event: Event) =>
      element.current?.contains(event.target as Node) || element.current?.removeAttribute("open");
    const events = ["pointerdown", "focusin"];
    events.forEach((name) => addEventListener(name, foldIfOutside));
    return () => events.forEach((name) => removeEventListener(name, foldIfOutside));
  }, []);
  function select(entry: MenuEntry) {
    fold();
    void run(entry.onSelect);
  }
  return (
    <details
      ref={element}
      class="menu"
      onToggle={() => keepInSight(list.current)}
      onKeyDown={(event) => event.key === "Escape" && fold()}
    >
      <summary
        class={text ? "button plain small" : "button quiet icon-only"}
        aria-label={label}
        title={label}
        aria-busy={busy}
      >
        <Icon name={icon} />
        {text}
      </summary>
      <div ref={list} class="menu-list">
        {entries.map(
          (entry) =>
            entry && (
              <button type="button" class={entry.danger ? "error-text" : undefined} onClick={() => select(entry)}>
                {entry.icon && <Icon name={entry.icon} />}
                <span>
                  {entry.label}
                  {entry.hint && <small class="muted">{entry.hint}</small>}
                </span>
              </button>
            ),
        )}
      </div>
    </details>
  );
}
