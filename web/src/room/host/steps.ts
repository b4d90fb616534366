import type { NodeMessage } from "../../core/nodes";
import { read, write } from "../../core/requests";
import { itemPath } from "../../items/types";
import { type Poll, resultsArePublic } from "../../poll/types";
import type { hostStrings } from "../../strings/host";
import type { Entry, Room } from "../types";

/** Where the show stands. `items` includes those not yet shown, and `poll` is the current item if it is one. */
export interface Show {
  id: string;
  room: Room;
  items: Entry[];
  poll?: Poll;
}

interface Step {
  name: keyof typeof hostStrings.steps;
  run?(): Promise<unknown>;
}

export const changeRoom = (id: string, changes: object) => write("PATCH", itemPath(id), changes);

/** Reads the show afresh. A clicker can be pressed again before a subscription has brought the last change. */
export async function loadShow(id: string): Promise<Show> {
  const fields = async <Fields>(node: string) => (await read<NodeMessage<Fields>>(node)).fields;
  const [room, { items }] = await Promise.all([fields<Room>(id), fields<{ items: Entry[] }>(`${id}/console`)]);
  const isPoll = items.some((entry) => entry.id === room.current && entry.type === "poll");
  return { id, room, items, poll: room.current && isPoll ? await fields<Poll>(room.current) : undefined };
}

const placeOf = ({ room, items }: Show) => items.findIndex((entry) => entry.id === room.current);

/** What one press of a clicker does, so that a whole event can be run with that button alone. */
export function nextStep(show: Show): Step {
  const {
    id,
    room: { current, screen },
    items,
    poll,
  } = show;
  const move = (changes: object) => () => changeRoom(id, changes);
  if (current && screen === "join") return { name: "resume", run: move({ screen: "item" }) };
  if (current && poll && screen === "item") {
    // Results that the host hid stay hidden, and closing an invite poll is too grave for a clicker.
    const revealedByClosing = !resultsArePublic(poll) && poll.results !== "hidden" && poll.voting !== "invite";
    if (revealedByClosing) return { name: "reveal", run: () => write("PATCH", itemPath(current), { closed: true }) };
    if (poll.quiz) return { name: "scores", run: move({ screen: "leaderboard" }) };
  }
  const following = items[placeOf(show) + 1];
  return following
    ? { name: current ? "next" : "start", run: move({ current: following.id }) }
    : { name: items.length ? "end" : "start" };
}

export function goBack(show: Show) {
  const { id, room, items } = show;
  return changeRoom(
    id,
    room.screen === "leaderboard" && room.current
      ? { screen: "item" }
      : { current: items[placeOf(show) - 1]?.id ?? null },
  );
}
