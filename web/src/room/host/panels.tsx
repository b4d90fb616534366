import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { download } from "../../core/http";
import { useNode } from "../../core/nodes";
import { write } from "../../core/requests";
import { Chips } from "../../host/Chips";
import { deleteItem, RenameDialog } from "../../host/itemActions";
import { IsHost } from "../../host/role";
import { AudienceLink } from "../../host/Share";
import { ItemBody, WithItem } from "../../items/mount";
import { hostStrings as text } from "../../strings/host";
import { roomStrings } from "../../strings/room";
import { Button } from "../../ui/Button";
import { Switch } from "../../ui/fields";
import { Menu } from "../../ui/Menu";
import { Notice } from "../../ui/notices";
import { showError } from "../../ui/toasts";
import { Leaderboard, useScores } from "../Leaderboard";
import { Rounds } from "../Rounds";
import type { Entry } from "../types";
import { changeRoom, type Show } from "./steps";

interface PanelProps {
  show: Show;
  isLive: boolean;
}

/** `toShow` is the change to the room that puts this panel's subject on the screens. */
function Heading({
  show,
  isLive,
  title,
  toShow,
  children,
}: PanelProps & { title: string; toShow: object; children?: ComponentChildren }) {
  const isHost = useContext(IsHost);
  return (
    <div class="row panel-heading">
      <h2 class="user-text grow">
        <bdi>{title}</bdi>
      </h2>
      {isLive && <span class="badge live">{text.live}</span>}
      {isHost && !isLive && (
        <Button look="primary" size="small" icon="play" onClick={() => changeRoom(show.id, toShow)}>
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
  const { id: roomId, room } = props.show;
  const { id, shown, type } = entry;
  const [renaming, setRenaming] = useState(false);
  return (
    <WithItem id={id}>
      {(item) => (
        <>
          <Heading {...props} title={item.title} toShow={{ current: id }}>
            {shown && type === "poll" && (
              <Button
                size="small"
                icon="again"
                onClick={() => write("POST", `/api/rooms/${roomId}/rounds`, { item: id })}
              >
                {text.runAgain}
              </Button>
            )}
            {!shown && type !== "poll" && (
              <Button size="small" icon="eye" onClick={() => changeRoom(roomId, { show: [id] })}>
                {text.keepOpen}
              </Button>
            )}
            <Menu
              icon="more"
              label={text.moreFor(item.title)}
              entries={[
                type !== "poll" && { icon: "edit", label: text.rename, onSelect: () => setRenaming(true) },
                shown &&
                  room.current !== id && {
                    icon: "eyeOff",
                    label: text.makeSecret,
                    onSelect: () => changeRoom(roomId, { hide: [id] }),
                  },
                { icon: "trash", label: text.delete, danger: true, onSelect: () => deleteItem(id, item.title) },
              ]}
            />
          </Heading>
          <Rounds entry={entry} view="host">
            <ItemBody id={id} item={item} view="host" />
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
  const { pending = [], waiting = 0 } = useNode<{ pending: string[]; waiting: number }>(`${id}/players`).fields ?? {};
  const approved = useScores(id)?.top?.flatMap((row) => (row.approved && row.nickname ? [row.nickname] : [])) ?? [];
  const review = (body: object) => write("POST", `/api/rooms/${id}/nicknames`, body);
  const approve = {
    icon: "check",
    label: text.approveNickname,
    run: (nickname: string) => review({ approve: [nickname] }),
  } as const;
  const hide = {
    icon: "close",
    label: text.hideNickname,
    run: (nickname: string) => review({ hide: [nickname] }),
  } as const;
  return (
    <>
      <Heading {...props} title={roomStrings.leaderboard} toShow={{ screen: "leaderboard" }}>
        <Button
          size="small"
          icon="download"
          onClick={() => download(`api/rooms/${id}/answers.csv`, `${id}-answers.csv`)}
        >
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
        <Chips title={text.pendingNicknames(waiting)} texts={pending} actions={[approve, hide]} urgent />
        {pending.length > 1 && (
          <div class="row">
            <Button size="small" icon="check" onClick={() => review({ approve: pending })}>
              {text.approveAll(pending.length)}
            </Button>
          </div>
        )}
        <Chips title={text.approvedNicknames} texts={approved} actions={[hide]} />
      </div>
    </>
  );
}
