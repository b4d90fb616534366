import "./stage.css";
import type { ComponentChildren } from "preact";
import { useNode } from "../core/nodes";
import { Damaged, isDamaged } from "../items/damage";
import { ItemBody } from "../items/mount";
import type { ItemFields } from "../items/types";
import { Leaderboard } from "../room/Leaderboard";
import { Rounds } from "../room/Rounds";
import { asRoom, type Entry } from "../room/types";
import { roomStrings } from "../strings/room";

const LONG_TITLE = 80;

type StageView = "projector" | "overlay";

export function StageTitle({ title }: { title: string }) {
  return (
    <h1 class={title.length > LONG_TITLE || title.includes("\n") ? "user-text long" : "user-text"} dir="auto">
      {title}
    </h1>
  );
}

function Titled({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="stage-item">
      <StageTitle title={title} />
      {children}
    </div>
  );
}

function StageItem({ id, items = [], view }: { id: string; items?: Entry[]; view: StageView }) {
  const node = useNode<ItemFields>(id);
  const item = node.fields;
  if (!item) return <div class="stage-item">{isDamaged(node) && <Damaged />}</div>;
  return (
    <Titled title={item.title}>
      <Rounds id={id} items={items} view={view}>
        <ItemBody id={id} item={item} view={view} />
      </Rounds>
    </Titled>
  );
}

/** What a screen has to show of an item, or of a room's current one. Undefined while a room shows how to join. */
export function sceneOf(id: string, item: ItemFields, view: StageView) {
  const room = asRoom(item);
  if (!room) return <StageItem id={id} view={view} />;
  if (room.screen === "leaderboard")
    return (
      <Titled title={roomStrings.leaderboard}>
        <Leaderboard roomId={id} view={view} />
      </Titled>
    );
  const entry = room.screen === "item" ? room.items.find((shown) => shown.id === room.current) : undefined;
  return entry && <StageItem key={entry.id} id={entry.id} items={room.items} view={view} />;
}
