import type * as api from "../api/schemas";
import type { ComponentType } from "preact";

export type ItemType = ItemFields["type"];

export type View = "participant" | "host" | "projector" | "overlay";

/** The views that nobody can scroll or touch. */
export const isOnStage = (view: View): boolean => view === "projector" || view === "overlay";

export type ItemFields = Pick<api.Poll | api.Board | api.Canvas | api.Room, "type" | "title" | "damaged">;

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

const TYPES_BY_PREFIX: Record<string, ItemType> = { p: "poll", b: "board", c: "canvas", r: "room" };

export const typeOf = (id: string): ItemType => TYPES_BY_PREFIX[id[0]] ?? "poll";

/** The route that reads, changes and deletes an item. */
export const itemPath = (id: string) => `/api/${COLLECTIONS[typeOf(id)]}/${id}`;
