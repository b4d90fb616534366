import { useState } from "preact/hooks";
import { openNewItem } from "../core/hosted";
import { postAs } from "../core/http";
import { browserMemory } from "../core/memory";
import { useNodes } from "../core/nodes";
import { write } from "../core/requests";
import { serverFacts } from "../core/server";
import { useStore } from "../core/store";
import { CreateDialog } from "../host/CreateDialog";
import { COLLECTIONS, type ItemType } from "../items/types";
import { homeStrings as text } from "../strings/home";
import { hostStrings } from "../strings/host";
import { Button } from "../ui/Button";
import { Segments, TextField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { TopBar } from "./chrome";
import { JoinForm } from "./Join";
import { ItemLink, MyItems } from "./MyItems";

function PublicItems() {
  const [sort, setSort] = useState<"active" | "new">("new");
  const [newest, active] = useNodes<{ items?: { id: string; title: string }[] }>(["home/new", "home/active"]);
  const items = (sort === "new" ? newest : active).fields?.items ?? [];
  if (!newest.fields?.items?.length) return null;
  return (
    <section class="stack tight">
      <div class="row spread">
        <h2>{text.publicItems}</h2>
        <Segments label={text.sort} value={sort} onChange={setSort} choices={text.sorts} />
      </div>
      <ul class="card link-list">
        {items.map(({ id, title }) => (
          <li key={id} class="row">
            <ItemLink id={id} title={title} href={id} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function HomePage() {
  const [creating, setCreating] = useState<ItemType>();
  const [token, setToken] = useState(browserMemory.get<string>("creatorToken") ?? "");
  const needsToken = useStore(serverFacts).anyoneCreates === false;
  async function create(type: ItemType, body: { title: string }) {
    const path = `api/${COLLECTIONS[type]}`;
    type Created = { id: string; hostKey: string };
    const created = await (needsToken
      ? postAs<Created>(token.trim(), path, body)
      : write<Created>("POST", `/${path}`, body));
    if (needsToken) browserMemory.set("creatorToken", token.trim());
    openNewItem(created, body.title);
  }
  return (
    <>
      <TopBar />
      <main class="home">
        <section class="hero">
          <div class="stack">
            <h1>{text.headline}</h1>
            <p class="muted lead">{text.pitch}</p>
            <div class="row">
              <Button look="primary" size="large" icon="plus" onClick={() => setCreating("room")}>
                {text.createRoom}
              </Button>
            </div>
          </div>
          <div class="join-card stack">
            <h2>{text.joinHeading}</h2>
            <JoinForm />
          </div>
        </section>
        <MyItems />
        <section class="stack tight">
          <h2>{text.justOne}</h2>
          <div class="columns">
            {(["poll", "board", "canvas"] as const).map((type) => (
              <button key={type} type="button" class="card tile" onClick={() => setCreating(type)}>
                <span class="empty-icon">
                  <Icon name={type} />
                </span>
                <b>{hostStrings.create[type]}</b>
                <span class="muted">{text.blurbs[type]}</span>
              </button>
            ))}
          </div>
        </section>
        <PublicItems />
      </main>
      {creating && (
        <CreateDialog
          type={creating}
          standalone
          onCreate={(body) => create(creating, body)}
          onClose={() => setCreating(undefined)}
        >
          {needsToken && (
            <TextField
              type="password"
              label={text.token}
              hint={text.tokenHint}
              value={token}
              onChange={setToken}
              required
            />
          )}
        </CreateDialog>
      )}
    </>
  );
}
