import { useLayoutEffect, useState } from "preact/hooks";
import { openNewItem } from "../../core/hosted";
import { useNode } from "../../core/nodes";
import { write } from "../../core/requests";
import { ConsoleBar } from "../../host/ConsoleBar";
import { IsHost } from "../../host/role";
import { TITLE_LIMIT } from "../../items/limits";
import { Absent } from "../../items/mount";
import { runPollCommand } from "../../poll/host/actions";
import type { Poll } from "../../poll/types";
import { type Command, useRemoteCommands } from "../../stage/remote";
import { textLength } from "../../strings/format";
import { hostStrings as text } from "../../strings/host";
import { Button } from "../../ui/Button";
import { confirmAction } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import type { MenuEntry } from "../../ui/Menu";
import { SimulatedBadge } from "../SimulatedBadge";
import type { Entry, Room } from "../types";
import { Agenda, JOIN, SCORES } from "./Agenda";
import { type IssuedKey, KeysDialog } from "./KeysDialog";
import { ItemPanel, JoinPanel, ScoresPanel } from "./panels";
import { changeRoom, goBack, loadShow, nextStep, type Show } from "./steps";

async function runCommand(show: Show, command: Command) {
  const { id, room, poll } = show;
  if (command === "blank") return changeRoom(id, { blank: !room.blank });
  if (command === "next") return nextStep(show).run?.();
  if (command === "previous") return goBack(show);
  if (room.current && poll) return runPollCommand(room.current, poll, command);
}

function ShowControls({ show, isHost }: { show: Show; isHost: boolean }) {
  const { room } = show;
  const step = nextStep(show);
  return (
    <div class="show-controls" role="group" aria-label={text.showControls}>
      <Button icon="eyeOff" pressed={Boolean(room.blank)} onClick={() => runCommand(show, "blank")}>
        {text.blank}
      </Button>
      <p class="grow muted" role="status">
        {room.blank && text.blankNotice}
      </p>
      {isHost && <Button icon="previous" label={text.previous} disabled={!room.current} onClick={() => goBack(show)} />}
      {isHost && (
        <Button look="primary" class="next-step" disabled={!step.run} onClick={step.run}>
          {text.steps[step.name]}
          <Icon name="next" />
        </Button>
      )}
    </div>
  );
}

function roomEntries(id: string, room: Room, openKeys: () => void): MenuEntry[] {
  async function copy() {
    const title = textLength(text.copyTitle(room.title)) <= TITLE_LIMIT ? text.copyTitle(room.title) : room.title;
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
  const node = useNode<{ items: Entry[]; keys?: IssuedKey[] }>(`${id}/console`);
  const { items = [], keys } = node.fields ?? {};
  const isHost = Boolean(keys);
  const current = useNode<Poll>(room.current).fields;
  const show: Show = { id, room, items, poll: current?.type === "poll" ? current : undefined };
  const live = room.screen === "leaderboard" ? SCORES : room.screen === "item" && room.current ? room.current : JOIN;
  const [selected, setSelected] = useState(live);
  const [showKeys, setShowKeys] = useState(false);

  // The host's view follows the show, unless that would take away a form. A moderator stays with their queue.
  useLayoutEffect(() => void (isHost && !document.querySelector("dialog") && setSelected(live)), [live]);
  useRemoteCommands(id, isHost, async (command) => runCommand(await loadShow(id), command));

  function select(key: string) {
    setSelected(key);
    // On a phone the agenda is below the panel.
    scrollTo(0, 0);
  }

  if (!node.fields)
    return (
      <main>
        <Absent node={node} />
      </main>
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
          <ShowControls show={show} isHost={isHost} />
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
