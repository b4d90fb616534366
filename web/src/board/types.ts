import type * as api from "../api/schemas";
import { write } from "../core/requests";
import type { boardStrings } from "../strings/board";

export type Settings = Omit<api.NewBoard, "title">;

export type Board = api.Board;

export type Status = api.Post["status"];

export type Post = api.Post;

export type Tally = api.PostTally;

export type Listing = api.PostListing;

export type Sort = keyof typeof boardStrings.sorts;
/** The listings that only a board has. */
export type Selection = "open" | "approved" | "held" | "removed";

export const postPath = (id: string) => `/api/posts/${id}`;
export const changePost = (id: string, changes: object) => write<{ status: Status }>("PATCH", postPath(id), changes);
