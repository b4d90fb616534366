import { write } from "../core/requests";
import type { boardStrings } from "../strings/board";

export interface Settings {
  approval?: boolean;
  locked?: boolean;
  public?: boolean;
  slowModeSeconds?: number;
}

export interface Board extends Settings {
  pinned: string[];
}

export type Status = "visible" | "held" | "removed" | "deleted";

export interface Post {
  status: Status;
  createdAt: string;
  parent?: string;
  /** This and all that follow are absent while the text is withheld from the reader. */
  text?: string;
  name?: string;
  editedAt?: string;
  version?: number;
  /** The `version` at which the text last changed. Votes from before it don't count. */
  textVersion?: number;
  approved?: boolean;
  pinned?: boolean;
  answered?: boolean;
  locked?: boolean;
  byHost?: boolean;
}

export interface Tally {
  up: number;
  down: number;
  score: number;
  replies: number;
  comments: number;
}

export interface Listing {
  ids: string[];
  more: boolean;
}

export type Sort = keyof typeof boardStrings.sorts;
/** The listings that only a board has. */
export type Selection = "open" | "approved" | "held" | "removed";

export const postPath = (id: string) => `/api/posts/${id}`;
export const changePost = (id: string, changes: object) => write<{ status: Status }>("PATCH", postPath(id), changes);
