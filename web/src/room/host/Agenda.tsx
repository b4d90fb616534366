import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useNodes } from "../../core/nodes";
import { IsHost } from "../../host/role";
import { titleOf } from "../../items/damage";
import type { ItemFields } from "../../items/types";
import { formOf } from "../../poll/forms/lookup";
import { asPoll, type Poll } from "../../poll/types";
import { hostStrings as text } from "../../strings/host";
import { pollStrings } from "../../strings/poll";
import { roomStrings } from "../../strings/room";
import { Button } from "../../ui/Button";
import { Icon, type IconName } from "../../ui/Icon";
import { showError } from "../../ui/toasts";
import type { Entry } from "../types";
import { AddButtons } from "./AddButtons";
import { changeRoom, type Show } from "./steps";

export const JOIN = "join";
export const SCORES = "leaderboard";

function iconOf(entry: Entry, item: ItemFields | undefined): IconName {
  const poll = asPoll(item);
  return poll?.quiz ? "trophy" : ((poll && formOf(poll)?.icon) ?? entry.type);
}

function statusOf({ shown, withdrawn, round, type }: Entry, poll: Partial<Poll> = {}) {
  const whereabouts = withdrawn ? text.withdrawn : !shown ? text.secret : type !== "poll" && text.onPhones;
  const life =
    type === "poll" && (poll.replaced ? text.replaced : poll.closed ? pollStrings.closed : shown && pollStrings.open);
  return [(round > 1 || poll.replaced) && pollStrings.round(round), life, whereabouts].filter(Boolean).join(" · ");
}

interface AgendaProps {
  show: Show;
  /** An item's id, JOIN or SCORES. */
  live: string;
  selected: string;
  onSelect(key: string): void;
}

export function Agenda({ show: { id, room, items, damaged }, live, selected, onSelect }: AgendaProps) {
  const mayArrange = useContext(IsHost) && !room.damaged;
  const ids = items.map((entry) => entry.id);
  const nodes = useNodes<ItemFields & Partial<Poll>>(ids);
  const [dragged, setDragged] = useState<string>();

  const list = useRef<HTMLOListElement>(null);
  const selectedPlace = ids.indexOf(selected);
  useLayoutEffect(() => {
    const scrolls = list.current && list.current.scrollHeight > list.current.clientHeight;
    if (scrolls) list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [selected, selectedPlace]);

  function move(moved: string, place: number) {
    const order = ids.filter((other) => other !== moved);
    order.splice(place, 0, moved);
    return changeRoom(id, { order });
  }

  const opener = (key: string, icon: IconName, title: string, status?: string) => (
    <button type="button" class="agenda-entry" aria-current={key === selected} onClick={() => onSelect(key)}>
      <Icon name={icon} />
      <span class="grow">
        <bdi>{title}</bdi>
        <small class="row muted">
          {key === live && <span class="badge live">{text.live}</span>}
          {status}
        </small>
      </span>
    </button>
  );

  return (
    <nav class="agenda card stack" aria-label={text.agenda}>
      <ol ref={list}>
        <li>{opener(JOIN, "people", text.joinScreen)}</li>
        {items.map((entry, place) => {
          const item = nodes[place].fields;
          const title = titleOf(nodes[place]);
          return (
            <li
              key={entry.id}
              draggable={mayArrange}
              onDragStart={() => setDragged(entry.id)}
              onDragEnd={() => setDragged(undefined)}
              onDragOver={(event) => dragged && event.preventDefault()}
              onDrop={() => dragged && move(dragged, place).catch(showError)}
            >
              {damaged.includes(entry.id)
                ? opener(entry.id, "warning", title, text.damaged)
                : opener(entry.id, iconOf(entry, item), title, statusOf(entry, item))}
              {mayArrange && entry.id === selected && items.length > 1 && (
                <div class="movers">
                  <Button
                    look="quiet"
                    size="small"
                    icon="up"
                    label={text.moveUp(title)}
                    disabled={place === 0}
                    onClick={() => move(entry.id, place - 1)}
                  />
                  <Button
                    look="quiet"
                    size="small"
                    icon="down"
                    label={text.moveDown(title)}
                    disabled={place === items.length - 1}
                    onClick={() => move(entry.id, place + 1)}
                  />
                </div>
              )}
            </li>
          );
        })}
        {(live === SCORES || nodes.some(({ fields }) => fields?.quiz)) && (
          <li>{opener(SCORES, "star", roomStrings.leaderboard)}</li>
        )}
      </ol>
      {mayArrange && (
        <div class="stack tight divided">
          <h2 class="label muted">{text.addItem}</h2>
          <AddButtons roomId={id} onAdded={onSelect} />
        </div>
      )}
    </nav>
  );
}
