import { readNow, type Step, writeNow } from "../../host/presses";
import { type ItemFields, itemPath } from "../../items/types";
import { pollStep } from "../../poll/host/actions";
import { asPoll, type Poll, resultsArePublic } from "../../poll/types";
import type { Command } from "../../stage/remote";
import type { Entry, Room } from "../types";

/** The part of a room's console node that the show depends on. */
export interface Running {
  /** With those that are not shown. */
  items: Entry[];
  /** The item that the show had reached, when it is on none now. */
  place?: string;
}

/** Where the show stands. `poll` and `nextPoll` are the current item and the one after it, if they are polls. */
export interface Show extends Running {
  id: string;
  room: Room;
  /** The ids of the damaged items, which the steps pass over. */
  damaged: string[];
  poll?: Poll;
  nextPoll?: Poll;
}

export const changeRoom = (id: string, changes: object) => writeNow(itemPath(id), changes);

/** A change that carries this is refused once the room has moved on. */
export const fromHere = ({ current, screen, blank }: Room) => ({ from: { current: current ?? null, screen, blank } });

const placeOf = ({ room, items, place }: Show) => items.findIndex((entry) => entry.id === (room.current ?? place));

const isSound = ({ damaged }: Show, id: string | undefined): boolean => Boolean(id && !damaged.includes(id));

/** For each item that this console went back to, the one that it came from. Next retraces that step. */
const cameFrom = new Map<string | undefined, string | undefined>();

function followingOf(show: Show): Entry | undefined {
  const later = show.items.slice(placeOf(show) + 1).filter(({ id }) => isSound(show, id));
  return later.find(({ id, shown }) => shown && id === cameFrom.get(show.room.current)) ?? later[0];
}

const pollsAround = (show: Show) =>
  [show.room.current, followingOf(show)?.id].map((id) => (isSound(show, id) ? id : undefined));

/** Reads the show afresh, as a subscription may not have brought the last change yet. */
export async function loadShow(known: Show): Promise<Show> {
  const { id, damaged } = known;
  const readPolls = (show: Show) =>
    Promise.all(pollsAround(show).map(async (item) => asPoll(item ? await readNow<ItemFields>(item) : undefined)));
  const [room, running, expected] = await Promise.all([
    readNow<Room>(id),
    readNow<Running>(`${id}/console`),
    readPolls(known),
  ]);
  const show = { id, room, damaged, ...running };
  const [poll, nextPoll] = String(pollsAround(show)) === String(pollsAround(known)) ? expected : await readPolls(show);
  return { ...show, poll, nextPoll };
}

/** A damaged room can't move. */
const move = ({ id, room }: Show, changes: object, onMoved?: () => void): Step["run"] =>
  room.damaged ? undefined : () => writeNow(itemPath(id), { ...changes, ...fromHere(room) }).then(onMoved);

/** What one press of a clicker does, so that a whole event can be run with that button alone. */
function nextStep(show: Show): Step {
  const { room, items, poll, nextPoll } = show;
  if (isSound(show, room.current) && room.screen === "join")
    return { name: "resume", run: move(show, { screen: "item" }) };
  if (room.current && poll && room.screen === "item") {
    const closing = pollStep(room.current, poll, "next");
    if (closing) return closing;
    if (poll.quiz && !poll.replaced && resultsArePublic(poll))
      return { name: "scores", run: move(show, { screen: "leaderboard" }) };
  }
  const following = followingOf(show);
  if (!following) return { name: items.length ? "end" : "start" };
  const isGrave = Boolean(nextPoll?.timerSeconds && !nextPoll.startedAt);
  const run = move(show, { current: following.id }, () => cameFrom.delete(room.current));
  return { name: placeOf(show) < 0 ? "start" : "next", isGrave, run };
}

/** Going back shows nothing new, and so starts nothing: it passes over the items that were skipped. */
function previousStep(show: Show): Step {
  const { room, items } = show;
  if (room.screen === "leaderboard" && isSound(show, room.current))
    return { name: "previous", run: move(show, { screen: "item" }) };
  const earlier = items
    .slice(0, placeOf(show) + (room.current ? 0 : 1))
    .filter(({ id, shown }) => shown && isSound(show, id));
  const canMove = room.current || earlier.length || room.screen !== "join";
  const target = earlier.pop()?.id;
  const run = move(show, { current: target ?? null }, () => cameFrom.set(target, room.current));
  return { name: "previous", run: canMove ? run : undefined };
}

/** Behind a blank screen, nothing moves: a press brings the picture back. */
export function stepFor(show: Show, command: Command): Step | undefined {
  const { room, poll } = show;
  if (command === "blank" || (room.blank && (command === "next" || command === "previous")))
    return { name: "unblank", run: move(show, { blank: !room.blank }) };
  if (command === "next") return nextStep(show);
  if (command === "previous") return previousStep(show);
  return room.current && poll && room.screen === "item" && !room.blank
    ? pollStep(room.current, poll, command)
    : undefined;
}
