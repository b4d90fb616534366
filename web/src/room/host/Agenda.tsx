import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { useNodes } from "../../core/nodes";
import { write } from "../../core/requests";
import { CreateDialog } from "../../host/CreateDialog";
import { IsHost } from "../../host/role";
import type { ItemFields, ItemType } from "../../items/types";
import type { Poll } from "../../poll/types";
import { hostStrings as text } from "../../strings/host";
import { pollStrings } from "../../strings/poll";
import { roomStrings } from "../../strings/room";
import { Button } from "../../ui/Button";
import { Icon, type IconName } from "../../ui/Icon";
import { showError } from "../../ui/toasts";
import type { Entry } from "../types";
import { changeRoom, type Show } from "./steps";

export const JOIN = "join";
export const SCORES = "leaderboard";

const ADDABLE: Record<
  keyof typeof text.addChoices,
  { icon: IconName; type: ItemType; settings?: Record<string, unknown> }
> = {
  poll: { icon: "poll", type: "poll" },
  quiz: { icon: "trophy", type: "poll", settings: { correct: [] } },
  words: { icon: "words", type: "poll", settings: { kind: "words" } },
  board: { icon: "board", type: "board" },
  canvas: { icon: "canvas", type: "canvas" },
};

function AddButtons({ roomId, onAdded }: { roomId: string; onAdded(id: string): void }) {
  const [adding, setAdding] = useState<keyof typeof ADDABLE>();
  const chosen = adding && ADDABLE[adding];
  async function add(body: object) {
    const { id } = await write<{ id: string }>("POST", `/api/rooms/${roomId}/items`, { type: chosen?.type, ...body });
    setAdding(undefined);
    onAdded(id);
  }
  return (
    <div class="add-buttons" role="group" aria-label={text.addItem}>
      {Object.entries(text.addChoices).map(([name, label]) => (
        <Button
          key={name}
          size="small"
          icon={ADDABLE[name as keyof typeof ADDABLE].icon}
          onClick={() => setAdding(name as keyof typeof ADDABLE)}
        >
          {label}
        </Button>
      ))}
      {chosen && (
        <CreateDialog
          type={chosen.type}
          initialSettings={chosen.settings}
          onCreate={add}
          onClose={() => setAdding(undefined)}
        />
      )}
    </div>
  );
}

function iconOf(entry: Entry, poll: Partial<Poll> = {}): IconName {
  return poll.quiz ? "trophy" : poll.kind && poll.kind !== "single" ? poll.kind : entry.type;
}

function statusOf({ shown, round, type }: Entry, poll: Partial<Poll> = {}) {
  const state = !shown
    ? text.secret
    : poll.closed
      ? pollStrings.closed
      : type === "poll"
        ? pollStrings.open
        : text.onPhones;
  return round > 1 ? `${roomStrings.round(round)} · ${state}` : state;
}

interface AgendaProps {
  show: Show;
  /** An item's id, JOIN or SCORES. */
  live: string;
  selected: string;
  onSelect(key: string): void;
}

export function Agenda({ show: { id, items }, live, selected, onSelect }: AgendaProps) {
  const isHost = useContext(IsHost);
  const ids = items.map((entry) => entry.id);
  const nodes = useNodes<ItemFields & Partial<Poll>>(ids);
  const [dragged, setDragged] = useState<string>();

  const list = useRef<HTMLOListElement>(null);
  const selectedPlace = ids.indexOf(selected);
  useEffect(() => {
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
          const title = item?.title ?? "";
          return (
            <li
              key={entry.id}
              draggable={isHost}
              onDragStart={() => setDragged(entry.id)}
              onDragEnd={() => setDragged(undefined)}
              onDragOver={(event) => dragged && event.preventDefault()}
              onDrop={() => dragged && move(dragged, place).catch(showError)}
            >
              {opener(entry.id, iconOf(entry, item), title, statusOf(entry, item))}
              {isHost && entry.id === selected && items.length > 1 && (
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
      {isHost && (
        <div class="stack tight divided">
          <h2 class="label muted">{text.addItem}</h2>
          <AddButtons roomId={id} onAdded={onSelect} />
        </div>
      )}
    </nav>
  );
}
