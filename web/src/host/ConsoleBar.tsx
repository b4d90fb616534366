import { useContext, useState } from "preact/hooks";
import { forgetHosted } from "../core/hosted";
import { goTo } from "../core/urls";
import type { ItemFields } from "../items/types";
import { Logo, usePageTitle } from "../pages/chrome";
import { HeadCount, useHeadCount } from "../pages/HeadCount";
import { asRoom } from "../room/types";
import { hostStrings as text } from "../strings/host";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Menu, type MenuEntry } from "../ui/Menu";
import { Badge } from "../ui/notices";
import { deleteItem, RenameDialog } from "./itemActions";
import { replaceKey } from "./keyRotation";
import { IsHost } from "./role";
import { SharePanel } from "./Share";

export function ConsoleBar({ id, item, entries = [] }: { id: string; item: ItemFields; entries?: MenuEntry[] }) {
  const { title } = item;
  const code = asRoom(item)?.code;
  const isHost = useContext(IsHost);
  const [dialog, setDialog] = useState<"share" | "rename">();
  const close = () => setDialog(undefined);
  usePageTitle(title);

  async function deleteAndLeave() {
    if (!(await deleteItem(id, title))) return;
    forgetHosted(id);
    goTo("./");
  }

  const changes: (MenuEntry | false)[] = [
    item.type !== "poll" && { icon: "edit", label: text.rename, onSelect: () => setDialog("rename") },
    ...entries,
    !code && { icon: "key", label: text.rotate, onSelect: () => replaceKey(id, title) },
  ];
  const hostEntries: (MenuEntry | false)[] = [
    ...(item.damaged ? [] : changes),
    { icon: "trash", label: text.delete, danger: true, onSelect: deleteAndLeave },
  ];
  return (
    <header class="top-bar console-bar">
      <Logo />
      <h1 class="top-title grow">
        <bdi>{title}</bdi>
      </h1>
      {!isHost && <Badge tone="info">{text.moderator}</Badge>}
      {code && (
        <span class="badge info room-code" dir="ltr">
          {code}
        </span>
      )}
      <HeadCount count={useHeadCount(id, "crew")} />
      <div class="row console-actions">
        <Button icon="share" onClick={() => setDialog("share")}>
          {text.share}
        </Button>
        <Button look="primary" icon="screen" href={`${id}/present`} target="_blank">
          {text.present}
        </Button>
        <Menu
          icon="more"
          label={text.more}
          entries={[
            { icon: "people", label: text.openAsAudience, onSelect: () => void open(id, "_blank", "noopener") },
            ...(isHost ? hostEntries : []),
          ]}
        />
      </div>
      {dialog === "share" && (
        <Dialog title={text.share} onClose={close}>
          <SharePanel id={id} item={item} />
        </Dialog>
      )}
      {dialog === "rename" && <RenameDialog id={id} title={title} onClose={close} />}
    </header>
  );
}
