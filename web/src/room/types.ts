import type { ItemFields, ItemType } from "../items/types";

export interface Entry {
  id: string;
  type: ItemType;
  shown: boolean;
  /** It was shown, and is hidden now. */
  withdrawn?: boolean;
  round: number;
  /** The id of the round before. */
  previous?: string;
}

export interface Room extends ItemFields {
  code: string;
  current?: string;
  screen: "join" | "item" | "leaderboard";
  blank?: boolean;
  approval?: boolean;
  items: Entry[];
  hasQuiz?: boolean;
  wantsNicknames?: boolean;
  simulated?: boolean;
}

export interface Player {
  player: string;
  nickname?: string;
  state?: "pending" | "approved" | "hidden";
  /** One of their nicknames was hidden or erased, so the next is held. */
  needsApproval?: boolean;
}

export const asRoom = (item: ItemFields | undefined) => (item?.type === "room" ? (item as Room) : undefined);
