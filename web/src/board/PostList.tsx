import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useNode } from "../core/nodes";
import { boardStrings as text } from "../strings/board";
import { Button } from "../ui/Button";
import { Loading, Notice } from "../ui/notices";
import { Composer } from "./Composer";
import { usePage, useSteadyOrder } from "./order";
import { PostBody } from "./PostBody";
import type { Post, Selection, Sort, Tally } from "./types";
import { useVisit } from "./visit";

/** Deeper replies are indented no further, so that they still fit a phone. */
const DEEPEST_INDENT = 4;

interface Place {
  /** 0 for the board's own list. */
  depth: number;
  sort: Sort | Selection;
  /** A post above has its replies locked. */
  locked?: boolean;
}

interface ListProps extends Place {
  owner: string;
  /** Posts that lead the first page whatever the order, such as pinned ones. */
  first: string[];
  empty?: ComponentChildren;
}

function Row({ id, ...place }: Place & { id: string }) {
  const { moderates, mayWrite } = useVisit();
  const { fields: post, error } = useNode<Post>(id);
  const tally = useNode<Tally>(`${id}/tally`).fields;
  const [open, setOpen] = useState(false);
  const [replying, setReplying] = useState(false);
  const [own, setOwn] = useState<string[]>([]);
  const element = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (replying) element.current?.querySelector("textarea")?.focus();
  }, [replying]);
  if (!post) return <li class="post pending muted">{error?.message}</li>;

  const locked = place.locked || post.locked;
  const mayReply = post.status === "visible" && mayWrite && (moderates || !locked);
  const replySort = place.sort in text.sorts ? place.sort : "top";
  function showReply(reply: string) {
    setOwn([...own, reply]);
    setReplying(false);
    setOpen(true);
    element.current?.querySelector<HTMLElement>(".reply-button")?.focus();
  }
  return (
    <li ref={element} class={post.pinned ? "post pinned" : "post"} data-post={id}>
      <PostBody id={id} post={post} tally={tally} locked={locked} showParent={place.depth === 0}>
        {mayReply && (
          <Button
            look="quiet"
            size="small"
            icon="reply"
            class="reply-button"
            pressed={replying}
            onClick={() => setReplying(!replying)}
          >
            {text.reply}
          </Button>
        )}
        {tally && tally.comments > 0 && (
          <Button look="quiet" size="small" icon="board" pressed={open} onClick={() => setOpen(!open)}>
            {text.replies(tally.comments)}
          </Button>
        )}
      </PostBody>
      {(replying || open) && (
        <div class={place.depth < DEEPEST_INDENT ? "thread indented" : "thread"}>
          {replying && <Composer parent={id} onPosted={showReply} />}
          {open && (
            <PostList key={replySort} owner={id} first={own} depth={place.depth + 1} sort={replySort} locked={locked} />
          )}
        </div>
      )}
    </li>
  );
}

function Rows({ ids, first, empty, ...place }: Omit<ListProps, "owner"> & { ids: string[] }) {
  const list = useRef<HTMLDivElement>(null);
  const { rows, update } = useSteadyOrder(
    ids.filter((id) => !first.includes(id)),
    list,
  );
  const all = [...new Set([...first, ...rows])];
  if (!all.length) return <>{empty}</>;
  return (
    <div ref={list} class="posts">
      {place.depth === 0 && update && (
        <Button look="primary" size="small" icon="again" class="posts-update" onClick={update}>
          {text.updateOrder}
        </Button>
      )}
      <ol>
        {all.map((id) => (
          <Row key={id} id={id} {...place} />
        ))}
      </ol>
    </div>
  );
}

/** A listing, a page at a time. Give it a new `key` with each sort. */
export function PostList({ owner, first, ...rest }: ListProps) {
  const { number, ids, error, forward, back } = usePage(owner, rest.sort, rest.depth > 0);
  const element = useRef<HTMLDivElement>(null);
  function turn(go: () => void) {
    go();
    element.current?.scrollIntoView();
    element.current?.focus({ preventScroll: true });
  }
  const absent = error ? <Notice tone="error">{error.message}</Notice> : <Loading />;
  return (
    <div ref={element} class="stack tight post-list" tabIndex={-1}>
      {ids ? <Rows key={number} ids={ids} first={number ? [] : first} {...rest} /> : absent}
      {(back || forward) && (
        <div class="row spread">
          <span>
            {back && (
              <Button size="small" icon="previous" onClick={() => turn(back)}>
                {text.previousPage}
              </Button>
            )}
          </span>
          {forward && (
            <Button size="small" icon="next" onClick={() => turn(forward)}>
              {text.nextPage}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
