import { useLayoutEffect, useState } from "preact/hooks";
import { openNewItem } from "../../core/hosted";
import { useNode, useNodes } from "../../core/nodes";
import { read, write } from "../../core/requests";
import { ConsoleBar } from "../../host/ConsoleBar";
import { usePresses } from "../../host/presses";
import { IsHost } from "../../host/role";
import { DamagedRoomNotice, isDamaged } from "../../items/damage";
import { POLL_TITLE_MOST } from "../../api/limits";
import { Absent } from "../../items/mount";
import type { ItemFields } from "../../items/types";
import { asPoll } from "../../poll/types";
import { type Command, positionOf } from "../../stage/remote";
import { textLength } from "../../strings/format";
import { hostStrings as text } from "../../strings/host";
import { Button } from "../../ui/Button";
import { confirmAction } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import type { MenuEntry } from "../../ui/Menu";
import { SimulatedBadge } from "../SimulatedBadge";
import type { Room } from "../types";
import { Agenda, JOIN, SCORES } from "./Agenda";
import { type IssuedKey, KeysDialog } from "./KeysDialog";
import { ItemPanel, JoinPanel, ScoresPanel } from "./panels";
import { loadShow, type Running, type Show, stepFor } from "./steps";

function ShowControls({ show, isHost, press }: { show: Show; isHost: boolean; press(command: Command): unknown }) {
  const { room } = show;
  const step = stepFor(show, "next");
  return (
    <div class="show-controls" role="group" aria-label={text.showControls}>
      <Button
        icon="eyeOff"
        pressed={Boolean(room.blank)}
        disabled={Boolean(room.damaged)}
        onClick={() => press("blank")}
      >
        {text.blank}
      </Button>
      <p class="grow muted" role="status">
        {room.blank && text.blankNotice}
      </p>
      {isHost && (
        <Button
          icon="previous"
          label={text.previous}
          disabled={!stepFor(show, "previous")?.run}
          onClick={() => press("previous")}
        />
      )}
      {isHost && step && (
        <Button look="primary" class="next-step" disabled={!step.run} onClick={() => press("next")}>
          {text.steps[step.name]}
          <Icon name="next" />
        </Button>
      )}
    </div>
  );
}

function roomEntries(id: string, room: Room, openKeys: () => void): MenuEntry[] {
  async function copy() {
    const title = textLength(text.copyTitle(room.title)) <= POLL_TITLE_MOST ? text.copyTitle(room.title) : room.title;
    openNewItem(await write("POST", `/api/rooms/${id}/copies`, { title }), title);
  }
  async function changeCode() {
    if (await confirmAction(text.newCodeTitle, text.newCodeConsequence, text.newCode))
      await write("POST", `/api/rooms/${id}/code`);
  }
  return [
    { icon: "copy", label: text.copyRoom, onSelect: copy },
    { icon: "key", label: text.keys, onSelect: openKeys },
    { icon: "again", label: text.newCode, onSelect: changeCode },
  ];
}

export function RoomConsole({ id, room }: { id: string; room: Room }) {
  const node = useNode<Running & { keys?: IssuedKey[] }>(`${id}/console`);
  const { items = [], keys, place } = node.fields ?? {};
  const isHost = Boolean(keys);
  const ids = items.map((entry) => entry.id);
  const nodes = useNodes<ItemFields>(ids);
  const damaged = ids.filter((_, index) => isDamaged(nodes[index]));
  const show: Show = { id, room, items, place, damaged, poll: asPoll(useNode<ItemFields>(room.current).fields) };
  const live = room.screen === "leaderboard" ? SCORES : room.screen === "item" && room.current ? room.current : JOIN;
  const [selected, setSelected] = useState(live);
  const [showKeys, setShowKeys] = useState(false);

  // The host's view follows the show, unless that would take away a form. A moderator stays with their queue.
  useLayoutEffect(() => void (isHost && !document.querySelector("dialog") && setSelected(live)), [live]);
  const press = usePresses(id, isHost, positionOf(room, show.poll), async (command) => {
    const actual = await loadShow(show);
    return { position: positionOf(actual.room, actual.poll), step: stepFor(actual, command) };
  });
  // To a key that has been revoked, this node looks deleted. Asking about the room tells which it is.
  useLayoutEffect(() => void (node.deleted && read(id).catch(() => undefined)), [node.deleted]);

  function select(key: string) {
    setSelected(key);
    // On a phone the agenda is below the panel.
    scrollTo(0, 0);
  }

  if (!node.fields)
    return (
      <>
        {isDamaged({ error: node.error }) && <ConsoleBar id={id} item={room} />}
        <main>
          <Absent node={{ error: node.error }} />
        </main>
      </>
    );
  const entry = items.find((candidate) => candidate.id === selected);
  const shown = entry || selected === SCORES ? selected : JOIN;
  const panel = { show, isLive: shown === live };
  return (
    <IsHost.Provider value={isHost}>
      <ConsoleBar id={id} item={room} entries={roomEntries(id, room, () => setShowKeys(true))} />
      <div class="console">
        <Agenda show={show} live={live} selected={shown} onSelect={select} />
        <main class="stack">
          <SimulatedBadge room={room} />
          <DamagedRoomNotice room={room} />
          <ShowControls show={show} isHost={isHost} press={press} />
          <section class="card stack panel">
            {entry ? (
              <ItemPanel key={entry.id} entry={entry} {...panel} />
            ) : shown === SCORES ? (
              <ScoresPanel {...panel} />
            ) : (
              <JoinPanel {...panel} />
            )}
          </section>
        </main>
      </div>
      {showKeys && keys && <KeysDialog id={id} title={room.title} keys={keys} onClose={() => setShowKeys(false)} />}
    </IsHost.Provider>
  );
}
