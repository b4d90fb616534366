import { useState } from "preact/hooks";
import { POST_LISTING_IDS_MOST, POST_PAGE_POSTS_MOST } from "../api/limits";
import { getJson } from "../core/http";

/** A reader's way through a listing. */
interface Reading {
  /** The posts that the reader has been shown, page by page. */
  pages: string[][];
  /** Those that are loaded and come next. */
  ahead: string[];
  /** Null once all are loaded. */
  cursor: string | null;
}

interface Answer {
  ids: string[];
  next: string | null;
  reordered?: boolean;
}

/**
 * Adds the best posts that the reader has not been shown. The first page is live and keeps rows in place, so no cursor
 * marks its end: the server's order is read from the top, and again if the server forgets it.
 */
async function withNextPage(path: string, reading: Reading): Promise<Reading> {
  const known = new Set([...reading.pages.flat(), ...reading.ahead]);
  const ahead = [...reading.ahead];
  let { cursor } = reading;
  for (let mayRestart = true; cursor !== null && ahead.length <= POST_LISTING_IDS_MOST;) {
    const answer: Answer = await getJson(`${path}&only=ids&limit=${POST_PAGE_POSTS_MOST}&cursor=${cursor}`);
    if (answer.reordered && mayRestart) {
      [cursor, mayRestart] = ["", false];
      continue;
    }
    ahead.push(...answer.ids.filter((id) => !known.has(id)));
    answer.ids.forEach((id) => known.add(id));
    cursor = answer.next;
  }
  return { pages: [...reading.pages, ahead.splice(0, POST_LISTING_IDS_MOST)], ahead, cursor };
}

/** The pages after the first of the listing at `path`. Between them, they and the first show each post once. */
export function usePages(path: string) {
  const [{ number, reading }, setPlace] = useState<{ number: number; reading?: Reading }>({ number: 0 });
  return {
    number,
    /** Undefined on the first page. */
    later: number > 0 ? reading?.pages[number] : undefined,
    hasMore: Boolean(reading && (number + 1 < reading.pages.length || reading.ahead.length)),
    /** `rows` are those on the screen. Resolves with whether any post was left to turn to. */
    async forward(rows: string[]) {
      let next = (number > 0 && reading) || { pages: [rows], ahead: [], cursor: "" };
      if (number + 1 === next.pages.length) next = await withNextPage(path, next);
      const turns = next.pages[number + 1].length > 0;
      if (turns) setPlace({ number: number + 1, reading: next });
      return turns;
    },
    back: (to = number - 1) => setPlace({ number: to, reading }),
  };
}
