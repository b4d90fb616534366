import { useState } from "preact/hooks";
import { download } from "../core/http";
import { useNode } from "../core/nodes";
import { write } from "../core/requests";
import { itemPath } from "../items/types";
import { boardStrings as text } from "../strings/board";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Segments } from "../ui/fields";
import { Menu } from "../ui/Menu";
import { Empty } from "../ui/notices";
import { showError } from "../ui/toasts";
import { Bans } from "./Bans";
import { useKeptChoice } from "./choice";
import { Discussion } from "./Discussion";
import { PostList } from "./PostList";
import { SettingsFields } from "./settings";
import type { Listing, Settings } from "./types";
import { useVisit } from "./visit";

type Tab = keyof typeof text.tabs;

function Controls() {
  const { id, board } = useVisit();
  const [editing, setEditing] = useState(false);
  const change = (changes: Settings) => write("PATCH", itemPath(id), changes);
  const exports = Object.entries(text.exports).map(([format, label]) => ({
    label,
    onSelect: () => download(`api/boards/${id}/export.${format}`),
  }));
  return (
    <div class="row wrap">
      <Button size="small" icon={board.locked ? "unlock" : "lock"} onClick={() => change({ locked: !board.locked })}>
        {board.locked ? text.unlockBoard : text.lockBoard}
      </Button>
      <Button size="small" icon="settings" onClick={() => setEditing(true)}>
        {text.settings}
      </Button>
      <Menu icon="download" text={text.export} entries={exports} />
      {editing && (
        <Dialog title={text.settings} onClose={() => setEditing(false)}>
          <SettingsFields value={board} onChange={(changes) => change(changes).catch(showError)} />
        </Dialog>
      )}
    </div>
  );
}

export function Moderator() {
  const { id, board } = useVisit();
  const [tab, setTab] = useKeptChoice<Tab>(`tab:${id}`, board.approval ? "held" : "all");
  const held = useNode<Listing>(`${id}/held`).fields;
  const tabs = held?.ids.length ? { ...text.tabs, held: text.waiting(held.ids.length, held.more) } : text.tabs;
  return (
    <>
      <Controls />
      <Segments label={text.show} value={tab} onChange={setTab} choices={tabs} />
      {tab === "all" && <Discussion />}
      {tab === "bans" && <Bans id={id} />}
      {tab !== "all" && tab !== "bans" && (
        <PostList key={tab} sort={tab} empty={<Empty icon="check" title={text.nothingIn[tab]} />} />
      )}
    </>
  );
}
