import { useNode, useNodes } from "../core/nodes";
import type { ItemProps } from "../items/types";
import { boardStrings as text } from "../strings/board";
import { formatNumber } from "../strings/format";
import { Fit } from "../ui/Fit";
import { Icon } from "../ui/Icon";
import { Badge, Empty, Loading } from "../ui/notices";
import { PostCount } from "./Discussion";
import { Author, Edited } from "./PostBody";
import { ParentQuote, shownText } from "./PostText";
import type { Board, Listing, Post, Tally } from "./types";

const MOST_POSTS = 5;
const MOST_ON_OVERLAY = 3;

function Card({ id, post, mayShow }: { id: string; post: Post; mayShow(post: Post): boolean }) {
  const tally = useNode<Tally>(`${id}/tally`).fields;
  const score = tally?.score ?? 0;
  return (
    <li class={post.pinned ? "shown-post pinned" : "shown-post"}>
      <span class="shown-score number" role="img" aria-label={text.score(score)}>
        <Icon name={score < 0 ? "down" : "up"} />
        {tally && formatNumber(score)}
      </span>
      <div class="grow">
        {post.parent && <ParentQuote id={post.parent} mayShow={mayShow} />}
        <p class="user-text" dir="auto">
          {shownText(post)}
        </p>
        <div class="byline muted">
          <Author post={post} />
          <Edited post={post} />
          {post.pinned && (
            <Badge tone="info" icon="pin">
              {text.badges.pinned}
            </Badge>
          )}
        </div>
      </div>
    </li>
  );
}

/** The pinned and the best open posts, for a projector or an overlay. */
export function Display({ id, item: board, view }: ItemProps<Board>) {
  const needsApproval = view === "overlay";
  const listing = useNode<Listing>(`${id}/${needsApproval ? "approved" : "open"}`).fields;
  const ids = [...new Set([...board.pinned, ...(listing?.ids ?? []).slice(0, 2 * MOST_POSTS)])];
  // The listing lags behind the post, so only the post can say that this very text is approved.
  const mayShow = (post: Post) => post.status === "visible" && Boolean(post.approved || !needsApproval);
  const posts = useNodes<Post>(ids)
    .flatMap(({ fields: post }, index) => (post ? [{ id: ids[index], post }] : []))
    .filter(({ post }) => mayShow(post) && !post.answered)
    .slice(0, needsApproval ? MOST_ON_OVERLAY : MOST_POSTS);
  if (!listing) return <Loading />;
  if (!posts.length) return <Empty icon="board" title={needsApproval ? text.nothingApproved : text.nothingOpen} />;
  return (
    <>
      <Fit>
        <ol class="shown-posts">
          {posts.map((shown) => (
            <Card key={shown.id} {...shown} mayShow={mayShow} />
          ))}
        </ol>
      </Fit>
      <PostCount id={id} />
    </>
  );
}
