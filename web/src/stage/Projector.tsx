import { useLayoutEffect, useState } from "preact/hooks";
import { useNode } from "../core/nodes";
import { toggleTheme } from "../core/theme";
import { DamagedRoomNotice, isJoinable } from "../items/damage";
import { Absent } from "../items/mount";
import type { ItemFields } from "../items/types";
import { usePageTitle } from "../pages/chrome";
import { HeadCount, useHeadCount } from "../pages/HeadCount";
import { asPoll } from "../poll/types";
import { SimulatedBadge } from "../room/SimulatedBadge";
import { asRoom } from "../room/types";
import { stageStrings as text } from "../strings/stage";
import { Fit } from "../ui/Fit";
import { showError } from "../ui/toasts";
import { type Action, KeysHelp, Toolbar, useKeys } from "./controls";
import { JoinCode, LoopbackNotice, QrCode } from "./Joining";
import { type Command, positionOf, sendCommand } from "./remote";
import { sceneOf, StageTitle } from "./Scene";

const IDLE_MS = 2500;

function useIdle() {
  const [idle, setIdle] = useState(false);
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    function stir() {
      setIdle(false);
      clearTimeout(timer);
      timer = setTimeout(() => setIdle(true), IDLE_MS);
    }
    stir();
    document.onpointermove = document.onpointerdown = stir;
  }, []);
  return idle;
}

function Screen({
  id,
  item,
  showJoining,
  blank,
}: {
  id: string;
  item: ItemFields;
  showJoining: boolean;
  blank: boolean;
}) {
  const room = asRoom(item);
  const headCount = <HeadCount count={useHeadCount(id, "crew")} />;
  const joinable = isJoinable(item);
  const scene = !(showJoining && joinable) && sceneOf(id, item, "projector");
  const qrCode = <QrCode id={id} />;
  const joinCode = <JoinCode id={id} code={room?.code} />;
  if (blank)
    return (
      <main class="blank">
        <h1 class="visually-hidden">{text.blanked}</h1>
      </main>
    );
  if (!scene) {
    return (
      <main class="lobby">
        <Fit>
          <SimulatedBadge room={room} />
          <StageTitle title={item.title} />
          {joinCode}
          {headCount}
          <DamagedRoomNotice room={room} />
          <LoopbackNotice />
        </Fit>
        {qrCode}
      </main>
    );
  }
  return (
    <>
      {joinable && (
        <aside class="stage-side" aria-label={text.howToJoin}>
          <p class="stage-name" dir="auto">
            {room?.title}
          </p>
          <div class="stack tight">
            {qrCode}
            {joinCode}
          </div>
          <div class="stack tight stage-foot">
            <SimulatedBadge room={room} />
            {headCount}
          </div>
        </aside>
      )}
      <main class="stage-main">
        <DamagedRoomNotice room={room} />
        {scene}
      </main>
    </>
  );
}

export function ProjectorPage({ id }: { id: string }) {
  const node = useNode<ItemFields>(id);
  const room = asRoom(node.fields);
  const poll = asPoll(useNode<ItemFields>(room ? room.current : id).fields);
  const idle = useIdle();
  const [showJoining, setShowJoining] = useState(false);
  const [showHelp, setShowHelp] = useState(false);
  // An item outside a room has no `blank` on the server, and a screen without a console can't set it.
  const [blankHere, setBlankHere] = useState(false);
  usePageTitle(node.fields?.title);

  async function run(action: Action) {
    if (action === "theme") return toggleTheme();
    if (action === "help") return setShowHelp(true);
    if (action === "join") return setShowJoining(!showJoining);
    if (action === "fullScreen")
      return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    if (action === "blank" && (!room || blankHere)) return setBlankHere(!blankHere);
    if ((showJoining || blankHere) && (action === "next" || action === "previous")) {
      setShowJoining(false);
      return setBlankHere(false);
    }
    try {
      if (!(await sendCommand(id, action satisfies Command, positionOf(room, poll))))
        throw new Error(text.needsConsole);
    } catch (error) {
      if (action === "blank") setBlankHere(true);
      throw error;
    }
  }
  useKeys((action) => void run(action).catch(showError));

  if (!node.fields)
    return (
      <main>
        <Absent node={node} />
      </main>
    );
  const blank = room?.blank || blankHere;
  return (
    <div class={idle ? "projector idle" : "projector"}>
      <Screen id={id} item={node.fields} showJoining={showJoining} blank={blank} />
      <Toolbar run={run} />
      {showHelp && <KeysHelp onClose={() => setShowHelp(false)} />}
    </div>
  );
}
