import "./room.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useNode, useNodes } from "../core/nodes";
import { DamagedRoomNotice } from "../items/damage";
import { ParticipantItem, WithItem } from "../items/mount";
import type { ItemFields } from "../items/types";
import { Deadline } from "../poll/Results";
import { asPoll } from "../poll/types";
import { roomStrings as text } from "../strings/room";
import { Button } from "../ui/Button";
import { Segments } from "../ui/fields";
import { Folded } from "../ui/Folded";
import { Icon } from "../ui/Icon";
import { Empty } from "../ui/notices";
import { Nickname, PlayerScores } from "./Player";
import { Rounds } from "./Rounds";
import { SimulatedBadge } from "./SimulatedBadge";
import type { Entry, Room } from "./types";

const LIVE = "live";
const SCORES = "scores";
/** A tap this soon after the host has moved on was aimed at what went before. */
const SETTLE_MS = 400;

function PollLinks({ ids, onPick }: { ids: string[]; onPick(id: string): void }) {
  const polls = useNodes<ItemFields>(ids);
  return (
    <ul class="card link-list">
      {polls.map(
        ({ fields }, index) =>
          fields && (
            <li key={ids[index]}>
              <button type="button" class="item-link" onClick={() => onPick(ids[index])}>
                <Icon name="poll" />
                <bdi>{fields.title}</bdi>
              </button>
            </li>
          ),
      )}
    </ul>
  );
}

function Pane({ id, items }: { id: string; items: Entry[] }) {
  return (
    <WithItem id={id}>
      {(item) => (
        <Rounds id={id} items={items} view="participant">
          <ParticipantItem id={id} item={item} />
        </Rounds>
      )}
    </WithItem>
  );
}

function isWriting() {
  const focused = document.activeElement;
  return Boolean(document.querySelector("dialog") ?? (focused instanceof HTMLTextAreaElement && focused.value));
}

/**
 * The part of the room on this phone: the one the host is on, unless its owner has since picked another or is writing
 * a question. Each part keeps how far it was scrolled.
 */
function useSelection(followed: string) {
  const [selected, setSelected] = useState(followed);
  const scrolled = useRef(new Map<string, number>()).current;
  function select(next: string) {
    scrolled.set(selected, scrollY);
    setSelected(next);
  }
  const [isSettling, setSettling] = useState(false);
  useLayoutEffect(() => {
    const moves = followed !== selected && !isWriting();
    setSettling(moves);
    if (!moves) return;
    select(followed);
    const timer = setTimeout(setSettling, SETTLE_MS, false);
    return () => clearTimeout(timer);
  }, [followed]);
  useLayoutEffect(() => void scrollTo(0, scrolled.get(selected) ?? 0), [selected]);
  return [selected, select, isSettling] as const;
}

/** For a phone that is elsewhere in the room. */
function OpenPollBanner({ id, onGo }: { id: string; onGo(): void }) {
  const poll = asPoll(useNode<ItemFields>(id).fields);
  return (
    <div class="open-poll" role="status">
      {poll && !poll.closed && (
        <div class="notice info row wrap">
          <b class="grow">{poll.quiz ? text.quizIsOpen : text.pollIsOpen}</b>
          <Deadline poll={poll} />
          <Button look="primary" size="small" onClick={onGo}>
            {text.answerIt}
          </Button>
        </div>
      )}
    </div>
  );
}

export function RoomParticipant({ id, room }: { id: string; room: Room }) {
  const { items, current } = room;
  const followed = room.screen === "leaderboard" ? SCORES : (current ?? LIVE);
  const [picked, setSelected, isSettling] = useSelection(followed);
  const selected =
    picked === SCORES || items.some((entry) => entry.id === picked) || (picked === LIVE && !current)
      ? picked
      : followed;
  const entry = items.find((candidate) => candidate.id === selected);
  const isQuiz = asPoll(useNode<ItemFields>(entry?.id).fields)?.quiz;

  const polls = items.filter(({ type }) => type === "poll").map((poll) => poll.id);
  const earlier = polls.filter((poll) => poll !== selected && poll !== current);
  const others = items.filter(({ type }) => type !== "poll");
  const titles = useNodes<ItemFields>(others.map((other) => other.id));
  const livePoll = current && polls.includes(current) ? current : current ? polls[polls.length - 1] : LIVE;
  const tabs = {
    ...(livePoll && { [livePoll]: livePoll === (current ?? LIVE) ? text.tabs.live : text.tabs.polls }),
    ...Object.fromEntries(
      others.map((other, index) => {
        const alone = others.filter(({ type }) => type === other.type).length === 1;
        return [
          other.id,
          (alone ? undefined : titles[index].fields?.title) ?? text.tabs[other.type as "board" | "canvas"],
        ];
      }),
    ),
    ...((room.hasQuiz || followed === SCORES) && { [SCORES]: text.tabs.leaderboard }),
  };

  // A board stays drawn once visited, so that a half-written question is still there on return.
  const visitedBoards = useRef(new Set<string>()).current;
  if (entry?.type === "board") visitedBoards.add(entry.id);

  const isAside = entry && entry.type !== "poll";
  const nickname = !room.damaged && (room.wantsNicknames || room.hasQuiz) && (
    <Nickname key="nickname" roomId={id} needsApproval={room.approval} onlyIfMissing={Boolean(entry) && !isQuiz} />
  );

  return (
    <>
      <SimulatedBadge room={room} />
      <DamagedRoomNotice room={room} />
      {Object.keys(tabs).length > 1 && (
        <Segments
          label={text.sections}
          choices={tabs}
          value={entry?.type === "poll" ? livePoll : selected}
          onChange={setSelected}
        />
      )}
      {current === followed && selected !== current && entry?.type !== "poll" && (
        <OpenPollBanner id={current} onGo={() => setSelected(current)} />
      )}
      {selected === LIVE && (
        <Empty icon="check" title={text.waitingTitle}>
          <h1 class="visually-hidden">{room.title}</h1>
          <p>{text.waiting}</p>
        </Empty>
      )}
      {selected === SCORES && <PlayerScores roomId={id} />}
      {entry?.type === "board" && nickname}
      <div class={isSettling ? "panes settling" : "panes"}>
        {items
          .filter((shown) => shown === entry || visitedBoards.has(shown.id))
          .map((shown) => (
            <div key={shown.id} hidden={shown !== entry}>
              <Pane id={shown.id} items={items} />
            </div>
          ))}
      </div>
      {!isAside && nickname}
      {entry?.type === "poll" && current && selected !== current && (
        <Button icon="play" onClick={() => setSelected(current)}>
          {text.backToLive}
        </Button>
      )}
      {(entry?.type === "poll" || selected === LIVE) && earlier.length > 0 && (
        <Folded title={text.earlier}>
          <PollLinks ids={earlier} onPick={setSelected} />
        </Folded>
      )}
    </>
  );
}
