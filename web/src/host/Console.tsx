import "./console.css";
import "../stage/stage.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { actAsHost } from "../core/connection";
import { keyRefused } from "../core/errors";
import { hostedItem, rememberHosted, updateHosted } from "../core/hosted";
import { useNode } from "../core/nodes";
import { useStore } from "../core/store";
import { takeFromFragment } from "../core/urls";
import { isJoinable } from "../items/damage";
import { Absent, ItemBody } from "../items/mount";
import type { ItemFields } from "../items/types";
import { TopBar } from "../pages/chrome";
import { pollStep } from "../poll/host/actions";
import { asPoll } from "../poll/types";
import { RoomConsole } from "../room/host/RoomConsole";
import { asRoom } from "../room/types";
import { positionOf } from "../stage/remote";
import { strings } from "../strings/common";
import { hostStrings as text } from "../strings/host";
import { Button } from "../ui/Button";
import { Empty } from "../ui/notices";
import { showError } from "../ui/toasts";
import { ConsoleBar } from "./ConsoleBar";
import { finishRotation, unfinishedRotation } from "./keyRotation";
import { readNow, usePresses } from "./presses";
import { AudienceLink } from "./Share";

/** The key from the link, or else the one that this browser remembers. */
function findKey(id: string) {
  const key = takeFromFragment("key") ?? hostedItem(id)?.hostKey;
  if (key) actAsHost(key);
  return key;
}

/** Saves a key that the server has accepted. Once it is forgotten or replaced, no other tab or Back shows the console. */
function useRememberedKey(id: string, hostKey: string | undefined, title: string | undefined) {
  useLayoutEffect(() => {
    if (!hostKey || !title) return;
    rememberHosted({ id, hostKey, title });
    const remembered = hostedItem(id)?.hostKey;
    const check = () => hostedItem(id)?.hostKey === remembered || location.reload();
    const events = ["storage", "pageshow"];
    events.forEach((name) => addEventListener(name, check));
    return () => events.forEach((name) => removeEventListener(name, check));
  }, [Boolean(title)]);
  useLayoutEffect(() => void (title && updateHosted(hostKey, { title })), [title]);
}

function ItemConsole({ id, item }: { id: string; item: ItemFields }) {
  usePresses(id, true, positionOf(undefined, asPoll(item)), async (command) => {
    const poll = asPoll(await readNow<ItemFields>(id));
    return { position: positionOf(undefined, poll), step: poll && pollStep(id, poll, command) };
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
        {isJoinable(item) && (
          <section class="card stack">
            <h2>{text.share}</h2>
            <AudienceLink id={id} />
          </section>
        )}
      </main>
    </>
  );
}

export function ConsolePage({ id }: { id: string }) {
  const [key] = useState(() => findKey(id));
  const node = useNode<ItemFields>(key && id);
  const room = asRoom(node.fields);
  const refused = useStore(keyRefused);
  useLayoutEffect(() => void (refused && updateHosted(key, { refused })), [refused]);
  useRememberedKey(id, key, node.fields?.title);
  useLayoutEffect(() => {
    const rotation = unfinishedRotation(id);
    if (key && rotation) finishRotation(id, rotation).catch(showError);
  }, []);

  if (node.fields && !refused)
    return room ? <RoomConsole id={id} room={room} /> : <ItemConsole id={id} item={node.fields} />;
  return (
    <>
      <TopBar />
      <main class="column">
        {refused ? (
          <Empty icon="key" title={text.keyRefusedTitle}>
            <p>{text.keyRefused}</p>
            <Button href="./">{strings.goHome}</Button>
          </Empty>
        ) : key ? (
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
