import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type NodeState, useNode } from "../core/nodes";
import { CreateFields as PollFields, Item as Poll } from "../poll/index";
import { strings } from "../strings/common";
import { Button } from "../ui/Button";
import { lazy } from "../ui/lazy";
import { Empty, Loading } from "../ui/notices";
import { Damaged } from "./damage";
import { type ItemFields, type ItemModule, type ItemProps, type ItemType, type SettingsProps, typeOf } from "./types";

function lazyKind(load: () => Promise<unknown>): ItemModule {
  return {
    Item: lazy(async () => ((await load()) as ItemModule).Item),
    CreateFields: lazy(async () => ((await load()) as ItemModule).CreateFields),
  };
}

/** Polls come with the page, so that a ballot is on the screen without a further download. */
const KINDS: Partial<Record<ItemType, ItemModule>> = {
  poll: { Item: Poll, CreateFields: PollFields } as unknown as ItemModule,
  board: lazyKind(() => import("../board/index")),
  canvas: lazyKind(() => import("../canvas/index")),
};

/** An item's body in one view. Another item starts afresh. */
export function ItemBody(props: ItemProps) {
  if (props.item.damaged) return <Damaged />;
  const Item = KINDS[props.item.type]?.Item;
  return Item ? <Item key={props.id} {...props} /> : null;
}

export function CreateFields({ type, ...props }: SettingsProps & { type: ItemType }) {
  const Fields = KINDS[type]?.CreateFields;
  return Fields ? <Fields {...props} /> : null;
}

/** What to show in place of a node that has no fields. */
export function Absent({ node: { deleted, error }, id = "" }: { node: NodeState<unknown>; id?: string }) {
  if (!deleted && !error) return <Loading />;
  const unknown = error?.name === "NotFound" || error?.name === "InvalidInput";
  return (
    <Empty
      icon="warning"
      title={
        deleted
          ? id && typeOf(id) !== "room"
            ? strings.withdrawn
            : strings.deleted
          : unknown
            ? strings.notFound
            : (error?.message ?? "")
      }
    >
      <Button href="./">{strings.goHome}</Button>
    </Empty>
  );
}

/** Draws its children once an item has loaded. A damaged one offers no way home, as the room around it goes on. */
export function WithItem<Fields = ItemFields>({
  id,
  children,
}: {
  id: string;
  children(item: Fields): ComponentChildren;
}) {
  const node = useNode<Fields>(id);
  if (node.error?.reason === "damaged") return <Damaged />;
  return <>{node.fields ? children(node.fields) : <Absent node={node} id={id} />}</>;
}

export function ParticipantItem({ id, item }: { id: string; item: ItemFields }) {
  const heading = useRef<HTMLHeadingElement>(null);
  // The last question took the focus away with it. This also makes a screen reader say the new one.
  useLayoutEffect(
    () => void (document.activeElement === document.body && heading.current?.focus({ preventScroll: true })),
    [],
  );
  return (
    <div class="stack arriving">
      <h1 ref={heading} tabIndex={-1} class="user-text" dir="auto">
        {item.title}
      </h1>
      <ItemBody id={id} item={item} view="participant" />
    </div>
  );
}
