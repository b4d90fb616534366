import { useNode } from "../core/nodes";
import { boardStrings as text } from "../strings/board";
import { Select } from "../ui/fields";
import { Empty, Notice } from "../ui/notices";
import { useKeptChoice } from "./choice";
import { Composer } from "./Composer";
import { PostList } from "./PostList";
import type { Sort } from "./types";
import { useVisit } from "./visit";

export function PostCount({ id }: { id: string }) {
  const tally = useNode<{ posts: number }>(`${id}/tally`).fields;
  return <p class="muted number">{tally && text.posts(tally.posts)}</p>;
}

/** The whole board, as a participant sees it, and a moderator under "All". */
export function Discussion() {
  const { id, board, moderates, banned } = useVisit();
  const [sort, setSort] = useKeptChoice<Sort>(`sort:${id}`, "top");
  const empty = (
    <Empty icon="board" title={text.empty}>
      {!moderates && !board.locked && text.emptyHint}
    </Empty>
  );
  return (
    <>
      {banned && (
        <Notice tone="error" icon="flag">
          {text.youAreBanned}
        </Notice>
      )}
      {board.locked && !moderates && <Notice icon="lock">{text.isLocked}</Notice>}
      <Composer purpose="post" target={id} />
      <div class="row spread board-sort">
        <PostCount id={id} />
        <Select label={text.sortBy} hideLabel value={sort} onChange={setSort} choices={text.sorts} />
      </div>
      <PostList key={sort} sort={sort} empty={empty} />
    </>
  );
}
