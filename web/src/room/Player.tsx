import { useState } from "preact/hooks";
import { getJson } from "../core/http";
import { useLoaded, useMe } from "../core/loading";
import { useNode } from "../core/nodes";
import { write } from "../core/requests";
import { NICKNAME_NICKNAME_MOST } from "../api/limits";
import { strings } from "../strings/common";
import { roomStrings as text } from "../strings/room";
import { Button } from "../ui/Button";
import { Form, TextField } from "../ui/fields";
import { Notice } from "../ui/notices";
import { Leaderboard, useScores } from "./Leaderboard";
import type { Player } from "./types";

interface NicknameProps {
  roomId: string;
  needsApproval?: boolean;
  onlyIfMissing: boolean;
}

export function Nickname({ roomId, needsApproval, onlyIfMissing }: NicknameProps) {
  const [draft, setDraft] = useState<string>();
  const [saved, setSaved] = useState<Player>();
  const asked = useMe<Player>(roomId).value;
  const known = saved ?? asked;
  const live = useNode<Player>(known?.nickname && `${roomId}-${known.player}`).fields;
  if (!known) return null;
  const { nickname, state } = live ?? known;

  async function save() {
    setSaved(await write<Player>("PUT", `/api/rooms/${roomId}/nickname`, { nickname: draft }));
    setDraft(undefined);
  }

  if (nickname && draft === undefined) {
    if (onlyIfMissing) return null;
    return (
      <div class="row spread">
        <p class="muted">
          {text.playingAs}{" "}
          <b>
            <bdi>{nickname}</bdi>
          </b>
          . {state === "hidden" && text.nicknameHidden}
          {state === "pending" && (needsApproval || known.needsApproval) && text.nicknameWaits}
        </p>
        <Button look="quiet" size="small" icon="edit" onClick={() => setDraft(nickname)}>
          {text.changeNickname}
        </Button>
      </div>
    );
  }
  return (
    <Form class="card inline-form" onSubmit={save}>
      <TextField
        label={text.nickname}
        value={draft ?? ""}
        onChange={setDraft}
        limit={NICKNAME_NICKNAME_MOST}
        required
      />
      <Button submit>{strings.save}</Button>
    </Form>
  );
}

export function PlayerScores({ roomId }: { roomId: string }) {
  const me = useMe<Player>(roomId).value;
  const scores = useScores(roomId);
  // Not on every change of the node: a new nickname in the top rows would make the whole room ask again.
  const standing = useLoaded<{ rank?: number; players: number; score: number }>(
    () => (me && scores?.quizzes ? getJson(`api/rooms/${roomId}/standing`) : undefined),
    [me, scores?.quizzes, scores?.players, String(scores?.top?.map(({ score }) => score))],
  ).value;
  return (
    <div class="stack arriving">
      <h1>{text.leaderboard}</h1>
      {Boolean(scores?.quizzes) && standing?.rank && (
        <Notice icon="trophy">
          <b>{text.standing(standing.rank, standing.players, standing.score)}</b>
        </Notice>
      )}
      <div class="card stack">
        <Leaderboard roomId={roomId} view="participant" me={me?.player} />
      </div>
    </div>
  );
}
