import { useContext, useState } from "preact/hooks";
import { useLoaded } from "../../core/loading";
import { useNode } from "../../core/nodes";
import { read, write } from "../../core/requests";
import { Chips } from "../../host/Chips";
import { IsHost } from "../../host/role";
import { hostStrings as text } from "../../strings/host";
import { Button } from "../../ui/Button";
import { confirmAction } from "../../ui/Dialog";
import { TextField } from "../../ui/fields";
import { Folded } from "../../ui/Folded";
import { useThrottled } from "../../ui/measuring";
import { Loading, Notice } from "../../ui/notices";
import { useScores } from "../Leaderboard";
import type { Player } from "../types";

const MOST_LISTED = 200;

async function loadPlayers(roomId: string) {
  const players: Required<Player>[] = [];
  let after: string | undefined;
  do {
    const page = await read<{ players: Required<Player>[]; next?: string }>(roomId, { query: "nicknames", after });
    players.push(...page.players);
    after = page.next;
  } while (after);
  return players;
}

function actionsFor(roomId: string, onChanged?: () => void) {
  const review = (body: object) => write("POST", `/api/rooms/${roomId}/nicknames`, body).then(onChanged);
  const approve = (nickname: string) => review({ approve: [nickname] });
  async function erase(nickname: string) {
    if (await confirmAction(text.eraseNicknameTitle(nickname), text.eraseNicknameConsequence, text.erase))
      await review({ erase: [nickname] });
  }
  return {
    review,
    erase: { icon: "trash", label: text.eraseNickname, run: erase },
    approve: { icon: "check", label: text.approveNickname, run: approve },
    restore: { icon: "eye", label: text.restoreNickname, run: approve },
    hide: { icon: "close", label: text.hideNickname, run: (nickname: string) => review({ hide: [nickname] }) },
  } as const;
}

function AllNicknames({ roomId, revision }: { roomId: string; revision: unknown }) {
  const isHost = useContext(IsHost);
  const [sought, setSought] = useState("");
  const [changes, setChanges] = useState(0);
  const { value: players, error } = useLoaded(() => loadPlayers(roomId), [changes, useThrottled(revision, 2000)]);
  if (!players) return error ? <Notice tone="error">{error.message}</Notice> : <Loading />;
  const { hide, restore, erase } = actionsFor(roomId, () => setChanges((count) => count + 1));
  const found = players.filter(({ nickname }) => nickname.toLowerCase().includes(sought.trim().toLowerCase()));
  const [hidden, others] = [true, false].map((isHidden) =>
    found.filter(({ state }) => (state === "hidden") === isHidden).map(({ nickname }) => nickname),
  );
  return (
    <div class="stack">
      <TextField label={text.findNickname} value={sought} onChange={setSought} />
      <Chips
        title={text.hiddenNicknames(hidden.length)}
        texts={hidden.slice(0, MOST_LISTED)}
        actions={isHost ? [restore, erase] : [restore]}
      />
      <Chips title={text.otherNicknames(others.length)} texts={others.slice(0, MOST_LISTED)} actions={[hide]} />
      {found.length > MOST_LISTED && <small class="muted">{text.searchForMore}</small>}
    </div>
  );
}

export function Nicknames({ roomId }: { roomId: string }) {
  const players = useNode<{ count: number; pending: string[]; waiting: number }>(`${roomId}/players`).fields;
  const { count = 0, pending = [], waiting = 0 } = players ?? {};
  const approved = useScores(roomId)?.top?.flatMap((row) => (row.approved && row.nickname ? [row.nickname] : [])) ?? [];
  const { review, approve, hide } = actionsFor(roomId);
  return (
    <>
      <Chips title={text.pendingNicknames(waiting)} texts={pending} actions={[approve, hide]} urgent />
      {pending.length > 1 && (
        <div class="row">
          <Button size="small" icon="check" onClick={() => review({ approve: pending })}>
            {text.approveAll(pending.length)}
          </Button>
        </div>
      )}
      <Chips title={text.approvedNicknames} texts={approved} actions={[hide]} />
      {count > 0 && (
        <Folded title={text.allNicknames(count)}>
          <AllNicknames roomId={roomId} revision={`${count} ${waiting} ${approved}`} />
        </Folded>
      )}
    </>
  );
}
