import type * as api from "../api/schemas";
import { percentOf, seriesStyle } from "../charts/Bars";
import { useNode } from "../core/nodes";
import { isOnStage, type View } from "../items/types";
import { formatNumber } from "../strings/format";
import { roomStrings as text } from "../strings/room";
import { Fit } from "../ui/Fit";
import { Badge, Empty, Loading } from "../ui/notices";

const ROWS_ON_STAGE = 8;

type Scores = api.Leaderboard;

export const useScores = (roomId: string) => useNode<Scores>(`${roomId}/leaderboard`).fields;

export function Leaderboard({ roomId, view, me }: { roomId: string; view: View; me?: string }) {
  const scores = useScores(roomId);
  if (!scores) return <Loading />;
  const { top = [], players = 0, quizzes = 0 } = scores;
  if (!top.length) return <Empty icon="trophy" title={quizzes ? text.noAnswers(quizzes) : text.noScores} />;
  const onStage = isOnStage(view);
  const cutRank = onStage && top[ROWS_ON_STAGE]?.rank;
  const cutsTie = cutRank && cutRank <= ROWS_ON_STAGE;
  const list = (
    <ol class="leaderboard number" aria-label={text.leaderboard}>
      {(onStage ? top.slice(0, ROWS_ON_STAGE) : top).map(({ player, nickname, approved, score, rank }, index) => (
        <li key={player} style={{ ...seriesStyle(index), animationDelay: `${index * 60}ms` }}>
          <span class={`rank rank-${rank}`}>{formatNumber(rank)}</span>
          <span class="row player">
            <bdi>{(view !== "overlay" || approved ? nickname : undefined) ?? text.anonymous(player)}</bdi>
            {player === me && <Badge tone="info">{text.you}</Badge>}
          </span>
          <div class="track">
            <div class="fill" style={{ width: percentOf(score, top[0].score) }} />
          </div>
          <b>{formatNumber(score)}</b>
        </li>
      ))}
    </ol>
  );
  return (
    <>
      {onStage ? <Fit>{list}</Fit> : list}
      <p class="poll-status muted">
        {text.leaderboardFoot(players, quizzes)}
        {cutsTie && ` · ${text.moreTied(cutRank)}`}
      </p>
    </>
  );
}
