import { write } from "../core/requests";
import { boardStrings as text } from "../strings/board";
import { Button } from "../ui/Button";
import { confirmAction } from "../ui/Dialog";
import type { MenuEntry } from "../ui/Menu";
import { showToast } from "../ui/toasts";
import { changePost, type Post, postPath } from "./types";

/** The version makes the server refuse to pass a text that the moderator has not seen. */
const pass = (id: string, post: Post, ruling: object) => changePost(id, { ...ruling, version: post.version });

export const setBan = (id: string, banned: boolean, removePosts = false) =>
  write<{ more: boolean }>("PUT", `${postPath(id)}/ban`, { banned, removePosts });

async function ban(id: string, removePosts: boolean) {
  if (!(await confirmAction(text.banTitle, text.banConsequence, removePosts ? text.banAndRemove : text.ban))) return;
  while ((await setBan(id, true, removePosts)).more);
  showToast(text.banned);
}

/** What a moderator most often does to a post in this status. */
export function Rulings({ id, post }: { id: string; post: Post }) {
  if (post.status === "deleted") return null;
  if (post.status === "removed") {
    return (
      <Button size="small" icon="again" onClick={() => pass(id, post, { removed: false })}>
        {text.restore}
      </Button>
    );
  }
  return (
    <>
      {post.status === "held" ? (
        <Button look="primary" size="small" icon="check" onClick={() => pass(id, post, { approved: true })}>
          {text.approve}
        </Button>
      ) : (
        <Button
          look="quiet"
          size="small"
          icon="check"
          pressed={Boolean(post.answered)}
          onClick={() => changePost(id, { answered: !post.answered })}
        >
          {text.markAnswered}
        </Button>
      )}
      <Button look="quiet" size="small" icon="eyeOff" onClick={() => changePost(id, { removed: true })}>
        {text.remove}
      </Button>
    </>
  );
}

export function moderationEntries(id: string, post: Post): (MenuEntry | false)[] {
  const visible = post.status === "visible";
  return [
    visible && {
      label: post.pinned ? text.unpin : text.pin,
      icon: "pin",
      onSelect: () => pass(id, post, { pinned: !post.pinned }),
    },
    visible && {
      label: post.approved ? text.withdrawApproval : text.approveForOverlay,
      icon: "screen",
      onSelect: () => pass(id, post, { approved: !post.approved }),
    },
    visible && {
      label: post.locked ? text.unlockThread : text.lockThread,
      icon: "lock",
      onSelect: () => changePost(id, { locked: !post.locked }),
    },
    !post.byHost && { label: text.ban, icon: "flag", danger: true, onSelect: () => ban(id, false) },
    !post.byHost && { label: text.banAndRemove, icon: "flag", danger: true, onSelect: () => ban(id, true) },
  ];
}
