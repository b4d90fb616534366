import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { download } from "../../core/http";
import { useNode } from "../../core/nodes";
import { deleteItem, RenameDialog } from "../../host/itemActions";
import { writeNow } from "../../host/presses";
import { IsHost, Placement } from "../../host/role";
import { AudienceLink } from "../../host/Share";
import { titleOf } from "../../items/damage";
import { ItemBody, WithItem } from "../../items/mount";
import { ResultsButton } from "../../poll/host/ResultsButton";
import type { Poll, Tally } from "../../poll/types";
import { hostStrings as text } from "../../strings/host";
import { roomStrings } from "../../strings/room";
import { Button } from "../../ui/Button";
import { confirmAction } from "../../ui/Dialog";
import { Switch } from "../../ui/fields";
import { Menu } from "../../ui/Menu";
import { Notice } from "../../ui/notices";
import { showError } from "../../ui/toasts";
import { Leaderboard } from "../Leaderboard";
import { Rounds } from "../Rounds";
import type { Entry } from "../types";
import { Nicknames } from "./Nicknames";
import { changeRoom, fromHere, type Show } from "./steps";

interface PanelProps {
  show: Show;
  isLive: boolean;
}

/** `toShow` is the change to the room that puts this panel's subject on the screens, if one can. */
function Heading({
  show,
  isLive,
  title,
  toShow,
  children,
}: PanelProps & { title: string; toShow?: object; children?: ComponentChildren }) {
  const isHost = useContext(IsHost);
  return (
    <div class="row panel-heading">
      <h2 class="user-text grow">
        <bdi>{title}</bdi>
      </h2>
      {isLive && <span class="badge live">{text.live}</span>}
      {isHost && !isLive && toShow && !show.room.damaged && (
        <Button
          look="primary"
          size="small"
          icon="play"
          onClick={() => changeRoom(show.id, { ...toShow, blank: false })}
        >
          {text.showNow}
        </Button>
      )}
      {isHost && children}
    </div>
  );
}

export function JoinPanel(props: PanelProps) {
  const { id, room, items } = props.show;
  return (
    <>
      <Heading {...props} title={text.joinScreen} toShow={{ screen: "join" }} />
      {!items.length && (
        <Notice icon="plus">
          <b>{text.emptyRoom}.</b> {text.emptyRoomAdvice}
        </Notice>
      )}
      <AudienceLink id={id} code={room.code} />
    </>
  );
}

export function ItemPanel({ entry, ...props }: PanelProps & { entry: Entry }) {
  const { id: roomId, room, items } = props.show;
  const isHost = useContext(IsHost);
  const { id, shown, type } = entry;
  const isSound = !props.show.damaged.includes(id);
  const mayMove = isSound && !room.damaged;
  const [renaming, setRenaming] = useState(false);
  const voters = useNode<Tally>(type === "poll" && isSound ? `${id}/tally` : undefined).fields?.voters;
  async function runAgain(poll: Poll) {
    const endsElection = poll.voting === "invite" && !poll.closed;
    const loss = endsElection ? text.runAgainEndsElection : poll.quiz && voters && text.runAgainDropsScores;
    if (loss && !(await confirmAction(text.runAgainTitle, loss, text.runAgain))) return;
    await writeNow(`/api/rooms/${roomId}/rounds`, { item: id, ...fromHere(room) }, "POST");
  }
  const showEarlier = (earlier: string, poll: Poll) =>
    isHost && (
      <div class="row">
        <ResultsButton id={earlier} poll={poll} />
      </div>
    );
  return (
    <WithItem id={id}>
      {(item) => (
        <>
          <Heading {...props} title={titleOf({ fields: item })} toShow={isSound ? { current: id } : undefined}>
            {mayMove && shown && type === "poll" && !(item as Poll).replaced && (
              <Button
                size="small"
                icon="again"
                disabled={Boolean(entry.previous) && !voters && !(item as Poll).closed}
                onClick={() => runAgain(item as Poll)}
              >
                {text.runAgain}
              </Button>
            )}
            {mayMove && !shown && type !== "poll" && (
              <Button size="small" icon="eye" onClick={() => changeRoom(roomId, { show: [id] })}>
                {text.keepOpen}
              </Button>
            )}
            <Menu
              icon="more"
              label={text.moreFor(titleOf({ fields: item }))}
              entries={[
                isSound && type !== "poll" && { icon: "edit", label: text.rename, onSelect: () => setRenaming(true) },
                shown &&
                  !room.damaged &&
                  room.current !== id && {
                    icon: "eyeOff",
                    label: text.makeSecret,
                    onSelect: () => changeRoom(roomId, { hide: [id] }),
                  },
                {
                  icon: "trash",
                  label: text.delete,
                  danger: true,
                  onSelect: () => deleteItem(id, titleOf({ fields: item })),
                },
              ]}
            />
          </Heading>
          <Rounds id={id} items={items} view="host" controls={showEarlier}>
            <Placement.Provider value={shown ? "shown" : "hidden"}>
              <ItemBody id={id} item={item} view="host" />
            </Placement.Provider>
          </Rounds>
          {renaming && <RenameDialog id={id} title={item.title} onClose={() => setRenaming(false)} />}
        </>
      )}
    </WithItem>
  );
}

export function ScoresPanel(props: PanelProps) {
  const { id, room } = props.show;
  const isHost = useContext(IsHost);
  return (
    <>
      <Heading {...props} title={roomStrings.leaderboard} toShow={{ screen: "leaderboard" }}>
        <Button size="small" icon="download" onClick={() => download(`api/rooms/${id}/answers.csv`)}>
          {text.exportAnswers}
        </Button>
      </Heading>
      <Leaderboard roomId={id} view="host" />
      <div class="stack divided">
        {isHost && (
          <Switch
            label={text.approveNicknames}
            hint={text.approveNicknamesHint}
            value={Boolean(room.approval)}
            onChange={(approval) => changeRoom(id, { approval }).catch(showError)}
          />
        )}
        <Nicknames roomId={id} />
      </div>
    </>
  );
}
