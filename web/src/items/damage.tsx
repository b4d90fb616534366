// What the pages make of an item that the server has set aside.
import type { NodeState } from "../core/nodes";
import { strings } from "../strings/common";
import { Empty, Notice } from "../ui/notices";
import type { ItemFields } from "./types";

/** A reader who may not see the item is refused, and so gets no fields to tell by. */
export const isDamaged = ({ fields, error }: NodeState<ItemFields>): boolean =>
  Boolean(fields?.damaged) || error?.reason === "damaged";

/** An item whose own row was lost has no title. */
export const titleOf = (node: NodeState<ItemFields>): string =>
  node.fields?.title || (isDamaged(node) ? strings.titleLost : "");

/** A damaged room is still worth joining, for its sound items. */
export const isJoinable = ({ type, damaged }: ItemFields): boolean => type === "room" || !damaged;

/** Stands in place of an item's body. */
export function Damaged() {
  return <Empty icon="warning" title={strings.damaged} />;
}

export function DamagedRoomNotice({ room }: { room?: ItemFields }) {
  if (!room?.damaged) return null;
  return (
    <Notice tone="warning" icon="warning">
      {strings.damagedRoom}
    </Notice>
  );
}
