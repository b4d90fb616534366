import type { ComponentChildren } from "preact";
import { useContext, useId } from "preact/hooks";
import { write } from "../core/requests";
import { useServerNowMs } from "../core/server";
import { IsHost } from "../host/role";
import { boardStrings as text } from "../strings/board";
import { formatAge, formatDateTime, formatNumber } from "../strings/format";
import { Button } from "../ui/Button";
import { confirmAction } from "../ui/Dialog";
import { Menu } from "../ui/Menu";
import { Badge } from "../ui/notices";
import type { Slot } from "./drafts";
import { ParentQuote, PostText } from "./PostText";
import { moderationEntries, Rulings } from "./rulings";
import { type Post, postPath, type Tally } from "./types";
import { useVisit } from "./visit";

const AGE_INTERVAL_MS = 30_000;

interface PostProps {
  id: string;
  post: Post;
  tally?: Tally;
}

function Votes({ id, post, tally }: PostProps) {
  const { moderates, mayWrite, votes } = useVisit();
  const { score = 0, up = 0, down = 0 } = tally ?? {};
  const own = votes.on(id, post);
  const arrow = (value: number, icon: "up" | "down", label: string) =>
    !moderates && (
      <Button
        look="quiet"
        icon={icon}
        label={label}
        pressed={own.value === value}
        busy={own.value === value && own.sending}
        disabled={!mayWrite || post.status !== "visible"}
        onClick={() => votes.cast(id, post, own.value === value ? 0 : value)}
      />
    );
  const summary = text.votesOn(score, up, down);
  return (
    <div class="votes" role="group" aria-label={summary}>
      {arrow(1, "up", text.voteUp)}
      <span class="score number" title={summary}>
        {tally && formatNumber(score)}
      </span>
      {arrow(-1, "down", text.voteDown)}
    </div>
  );
}

/** The host's mark is a badge, so that no chosen name can pass for it. */
export function Author({ post }: { post: Post }) {
  return (
    <>
      {(post.name || !post.byHost) && <bdi class="post-name">{post.name ?? text.anonymous}</bdi>}
      {post.byHost && (
        <Badge tone="info" icon="shield">
          {text.host}
        </Badge>
      )}
    </>
  );
}

export function Edited({ post }: { post: Post }) {
  return post.editedAt ? <span title={formatDateTime(post.editedAt)}>{text.edited}</span> : null;
}

function Byline({ id, post }: PostProps) {
  const { wrote, moderates } = useVisit();
  const ageMs = useServerNowMs(AGE_INTERVAL_MS) - Date.parse(post.createdAt);
  return (
    <div class="byline muted">
      {post.text !== undefined && <Author post={post} />}
      {wrote(id) && <Badge>{text.you}</Badge>}
      <time dateTime={post.createdAt} title={formatDateTime(post.createdAt)}>
        {formatAge(ageMs)}
      </time>
      <Edited post={post} />
      {post.pinned && (
        <Badge tone="info" icon="pin">
          {text.badges.pinned}
        </Badge>
      )}
      {post.answered && (
        <Badge tone="success" icon="check">
          {text.badges.answered}
        </Badge>
      )}
      {post.locked && <Badge icon="lock">{text.badges.locked}</Badge>}
      {moderates && post.approved && !post.byHost && <Badge>{text.badges.approved}</Badge>}
      {post.text !== undefined && post.status === "held" && <Badge tone="warning">{text.badges.held}</Badge>}
      {post.text !== undefined && post.status === "removed" && <Badge tone="error">{text.badges.removed}</Badge>}
    </div>
  );
}

function MoreActions({ id, post, locked }: PostProps & { locked?: boolean }) {
  const { wrote, moderates, mayWrite, drafts } = useVisit();
  const isHost = useContext(IsHost);
  const slot: Slot = { purpose: "edit", target: id };
  const own = moderates ? Boolean(post.byHost) : wrote(id);
  if (post.status === "deleted" || !(own || moderates)) return null;
  async function erase() {
    if (!(await confirmAction(text.deleteTitle, text.deleteConsequence, text.delete))) return;
    drafts.signature?.release(id);
    await write("DELETE", postPath(id));
    drafts.discard(slot);
  }
  const edit = () => drafts.open(slot, { text: post.text ?? "", name: post.name ?? "" });
  const mayEdit = own && mayWrite && post.status !== "removed" && (moderates || !locked);
  const entries = [
    mayEdit && { label: text.edit, icon: "edit" as const, onSelect: edit },
    ...(moderates ? moderationEntries(id, post, isHost) : []),
    own && { label: text.delete, icon: "trash" as const, danger: true, onSelect: erase },
  ];
  return <Menu icon="more" label={text.moreActions} entries={entries} />;
}

/** One post without its replies. `children` lead its row of actions. */
export function PostBody(props: PostProps & { locked?: boolean; showParent: boolean; children: ComponentChildren }) {
  const { id, post, tally } = props;
  const { moderates, votes } = useVisit();
  const textId = useId();
  return (
    <article class="post-body" aria-labelledby={textId}>
      <div class="grow">
        <Byline id={id} post={post} />
        {props.showParent && post.parent && <ParentQuote id={post.parent} />}
        <PostText elementId={textId} post={post} />
        {votes.on(id, post).lapsed && <small class="muted">{text.voteLapsed}</small>}
        <div class="post-actions">
          {moderates && <Rulings id={id} post={post} />}
          {props.children}
          <MoreActions id={id} post={post} locked={props.locked} />
        </div>
      </div>
      <Votes id={id} post={post} tally={tally} />
    </article>
  );
}
