import "./console.css";
import "../stage/stage.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { actAsHost } from "../core/connection";
import { hostedItems } from "../core/hosted";
import { tabMemory } from "../core/memory";
import { useNode } from "../core/nodes";
import { takeFromFragment } from "../core/urls";
import { Absent, ItemBody } from "../items/mount";
import type { ItemFields } from "../items/types";
import { TopBar } from "../pages/chrome";
import { runPollCommand } from "../poll/host/actions";
import type { Poll } from "../poll/types";
import { RoomConsole } from "../room/host/RoomConsole";
import { asRoom } from "../room/types";
import { useRemoteCommands } from "../stage/remote";
import { hostStrings as text } from "../strings/host";
import { Button } from "../ui/Button";
import { Empty } from "../ui/notices";
import { ConsoleBar } from "./ConsoleBar";
import { AudienceLink } from "./Share";

/** The key from the link, or else the one that this tab or this browser already had. */
function findKey(id: string) {
  const key =
    takeFromFragment("key") ??
    tabMemory.get<string>(`key:${id}`) ??
    hostedItems().find((item) => item.id === id)?.hostKey;
  tabMemory.set(`key:${id}`, key);
  if (key) actAsHost(key);
  return key;
}

function ItemConsole({ id, item }: { id: string; item: ItemFields }) {
  useRemoteCommands(id, true, async (command) => {
    if (item.type === "poll" && (command === "close" || command === "reveal"))
      await runPollCommand(id, item as Poll, command);
  });
  return (
    <>
      <ConsoleBar id={id} item={item} />
      <main class="console single">
        <section class="card stack">
          <h2 class="user-text" dir="auto">
            {item.title}
          </h2>
          <ItemBody id={id} item={item} view="host" />
        </section>
        <section class="card stack">
          <h2>{text.share}</h2>
          <AudienceLink id={id} />
        </section>
      </main>
    </>
  );
}

export function ConsolePage({ id }: { id: string }) {
  const [key] = useState(() => findKey(id));
  const node = useNode<ItemFields>(key && id);
  const room = asRoom(node.fields);
  // After a refused key, a reload falls back on the one that the browser remembers.
  useLayoutEffect(() => void (node.error && tabMemory.set(`key:${id}`, undefined)), [node.error]);

  if (room) return <RoomConsole id={id} room={room} />;
  if (node.fields) return <ItemConsole id={id} item={node.fields} />;
  return (
    <>
      <TopBar />
      <main class="column">
        {key ? (
          <Absent node={node} />
        ) : (
          <Empty icon="key" title={text.needsKeyTitle}>
            <p>{text.needsKey}</p>
            <Button href={id}>{text.takePart}</Button>
          </Empty>
        )}
      </main>
    </>
  );
}
