import { useRef } from "preact/hooks";
import { useLoaded } from "../core/loading";
import { read } from "../core/requests";
import { boardStrings as text } from "../strings/board";
import { Button } from "../ui/Button";
import { Empty, Loading, Notice } from "../ui/notices";
import { setBan } from "./rulings";
import { useBanChanges } from "./visit";

interface Ban {
  post: string;
  author: string;
  name?: string;
}

/** A lifted ban keeps its row and a new one goes last, so that no other author's button comes under the pointer. */
export function Bans({ id }: { id: string }) {
  const changes = useBanChanges(id);
  const { value, error } = useLoaded(() => read<{ bans: Ban[] }>(id, { query: "bans" }), [changes]);
  const rows = useRef(new Map<string, Ban>()).current;
  if (!value) return error ? <Notice tone="error">{error.message}</Notice> : <Loading />;
  for (const ban of value.bans) rows.set(ban.author, ban);
  const banned = new Set(value.bans.map(({ author }) => author));
  return (
    <>
      {rows.size > 0 && (
        <ul class="stack tight">
          {[...rows.values()].map(({ post, author, name }) => (
            <li key={author} class="row spread">
              <span>
                <bdi>{name ?? text.anonymous}</bdi> <code class="muted">{author}</code>
              </span>
              <Button size="small" disabled={!banned.has(author)} onClick={() => setBan(post, false)}>
                {banned.has(author) ? text.liftBan : text.banLifted}
              </Button>
            </li>
          ))}
        </ul>
      )}
      {!banned.size && <Empty icon="flag" title={text.nothingIn.bans} />}
    </>
  );
}
