import type * as api from "../api/schemas";
import { useRef } from "preact/hooks";
import { useLoaded } from "../core/loading";
import { read } from "../core/requests";
import { boardStrings as text } from "../strings/board";
import { Button } from "../ui/Button";
import { Empty, Loading, Notice } from "../ui/notices";
import { setBan } from "./rulings";
import { useBanChanges } from "./visit";

type Ban = api.BoardBan;

/**
 * A lifted ban keeps its row and a new one goes last, so that no other author's button comes under the pointer. That
 * row has no name, as nothing would tell this list of its erasure.
 */
export function Bans({ id }: { id: string }) {
  const changes = useBanChanges(id);
  const { value, error } = useLoaded(() => read<{ bans: Ban[] }>(id, { query: "bans" }), [changes]);
  const rows = useRef(new Map<string, string>()).current;
  if (!value) return error ? <Notice tone="error">{error.message}</Notice> : <Loading />;
  for (const ban of value.bans) rows.set(ban.author, ban.post);
  const banned = new Map(value.bans.map(({ author, name }) => [author, name ?? text.anonymous]));
  return (
    <>
      {rows.size > 0 && (
        <ul class="stack tight">
          {[...rows].map(([author, post]) => (
            <li key={author} class="row spread">
              <span>
                <bdi>{banned.get(author)}</bdi> <code class="muted">{author}</code>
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
