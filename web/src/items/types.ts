import type { ComponentType } from "preact";

export type ItemType = "poll" | "board" | "canvas" | "room";

export type View = "participant" | "host" | "projector" | "overlay";

/** The views that nobody can scroll or touch. */
export const isOnStage = (view: View): boolean => view === "projector" || view === "overlay";

/** What every item's root node has. */
export interface ItemFields {
  type: ItemType;
  title: string;
  /** Why the server has set it aside. */
  damaged?: string;
}

export interface ItemProps<Fields = ItemFields> {
  id: string;
  /** The item's root node, live. */
  item: Fields;
  view: View;
}

export interface SettingsProps<Settings = Record<string, unknown>> {
  /** The body that will create the item, without its title. It starts empty, so show defaults for absent members. */
  value: Settings;
  onChange(value: Settings): void;
  /** The item is being added to a room. */
  inRoom?: boolean;
}

/** What `board/index.tsx` and `canvas/index.tsx` export. */
export interface ItemModule<Fields = ItemFields, Settings = Record<string, unknown>> {
  Item: ComponentType<ItemProps<Fields>>;
  /** The fields of the creation form that come after the title. */
  CreateFields: ComponentType<SettingsProps<Settings>>;
}

export const COLLECTIONS = { poll: "polls", board: "boards", canvas: "canvases", room: "rooms" } as const;

/** An id's first letter is that of its type. */
export function typeOf(id: string) {
  return (Object.keys(COLLECTIONS) as ItemType[]).find((type) => type[0] === id[0]) ?? "poll";
}

/** The route that reads, changes and deletes an item. */
export const itemPath = (id: string) => `/api/${COLLECTIONS[typeOf(id)]}/${id}`;
