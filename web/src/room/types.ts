import type * as api from "../api/schemas";
import type { ItemFields, ItemType } from "../items/types";

export type Entry = api.AgendaEntry & { type: ItemType };

export type Room = Omit<api.Room, "items"> & { items: Entry[] };

export type Player = api.Player;

export const asRoom = (item: ItemFields | undefined) => (item?.type === "room" ? (item as Room) : undefined);
