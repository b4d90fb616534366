import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useNode } from "../core/nodes";
import { boardStrings as text } from "../strings/board";
import { Button } from "../ui/Button";
import { Loading, Notice } from "../ui/notices";
import { showToast } from "../ui/toasts";
import { Composer } from "./Composer";
import { isSlot, type Slot } from "./drafts";
import { ListsContext, useList, useNewLists } from "./lists";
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

/** Runs `effect` when `value` changes, and not for its first value. */
function useChange<Value>(value: Value, effect: () => void) {
  const first = useRef(true);
  useLayoutEffect(() => {
    if (!first.current) effect();
    first.current = false;
  }, [value]);
}

function Row({ id, ...place }: Place & { id: string }) {
  const { moderates, mayWrite, drafts, progress } = useVisit();
  const { fields: post, error } = useNode<Post>(id);
  const tally = useNode<Tally>(`${id}/tally`).fields;
  const [open, setOpen] = useState(false);
  const element = useRef<HTMLLIElement>(null);
  const reply: Slot = { purpose: "reply", target: id };
  const edit: Slot = { purpose: "edit", target: id };
  const [replying, editing] = [reply, edit].map((slot) => progress.open.some(isSlot(slot)));
  useChange(progress.written.filter(isSlot(reply)).length, () => setOpen(true));
  // A form that closes takes the focus away with it.
  useChange(replying || editing, () => {
    if (document.activeElement !== document.body || replying || editing) return;
    element.current?.querySelector<HTMLElement>(".reply-button, summary")?.focus({ preventScroll: true });
  });
  if (!post) return <li class="post pending muted">{error?.message}</li>;

  const locked = place.locked || post.locked;
  const mayReply = post.status === "visible" && mayWrite && (moderates || !locked);
  const replySort = place.sort in text.sorts ? place.sort : "top";
  return (
    <li ref={element} class={post.pinned ? "post pinned" : "post"} data-post={id}>
      <PostBody id={id} post={post} tally={tally} locked={locked} showParent={place.depth === 0}>
        {mayReply && (
          <Button look="quiet" size="small" icon="reply" class="reply-button" onClick={() => drafts.open(reply)}>
            {text.reply}
          </Button>
        )}
        {tally && tally.comments > 0 && (
          <Button look="quiet" size="small" icon="board" pressed={open} onClick={() => setOpen(!open)}>
            {text.replies(tally.comments)}
          </Button>
        )}
      </PostBody>
      {editing && <Composer {...edit} votes={tally && tally.up + tally.down} />}
      {(replying || open) && (
        <div class={place.depth < DEEPEST_INDENT ? "thread indented" : "thread"}>
          {replying && <Composer {...reply} />}
          {open && <List owner={id} depth={place.depth + 1} sort={replySort} locked={locked} />}
        </div>
      )}
    </li>
  );
}

function List({ owner, empty, ...place }: Place & { owner: string; empty?: ComponentChildren }) {
  const { rows, error, forward, back } = useList(owner, place.sort);
  const element = useRef<HTMLDivElement>(null);
  function showTop() {
    element.current?.scrollIntoView();
    element.current?.focus({ preventScroll: true });
  }
  function turnBack() {
    back?.();
    showTop();
  }
  const turnForward = async () => ((await forward?.()) ? showTop() : showToast(text.noMorePosts));
  if (!rows) return error ? <Notice tone="error">{error.message}</Notice> : <Loading />;
  if (!rows.length) return <>{empty}</>;
  return (
    <div ref={element} class="stack tight post-list" tabIndex={-1}>
      <ol>
        {rows.map((id) => (
          <Row key={id} id={id} {...place} />
        ))}
      </ol>
      {(back || forward) && (
        <div class="row spread">
          <span>
            {back && (
              <Button size="small" icon="previous" onClick={turnBack}>
                {text.previousPage}
              </Button>
            )}
          </span>
          {forward && (
            <Button size="small" icon="next" onClick={turnForward}>
              {text.nextPage}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}

/** One of the board's listings, a page at a time, with its replies. Give it a new `key` with each sort. */
export function PostList({ sort, empty }: { sort: Sort | Selection; empty: ComponentChildren }) {
  const { id } = useVisit();
  const { lists, element, update } = useNewLists();
  return (
    <div ref={element} class="posts">
      {update && (
        <Button look="primary" size="small" icon="again" class="posts-update" onClick={update}>
          {text.updateOrder}
        </Button>
      )}
      <ListsContext.Provider value={lists}>
        <List owner={id} sort={sort} depth={0} empty={empty} />
      </ListsContext.Provider>
    </div>
  );
}
