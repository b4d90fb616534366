import { useRef } from "preact/hooks";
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

async function erase(id: string) {
  if (await confirmAction(text.eraseTitle, text.eraseConsequence, text.erase))
    await write("POST", `${postPath(id)}/erase`);
}

const BUTTONS = {
  approve: { statuses: ["held"], look: "primary", icon: "check", label: text.approve },
  answer: { statuses: ["visible"], look: "quiet", icon: "check", label: text.markAnswered },
  remove: { statuses: ["held", "visible"], look: "quiet", icon: "eyeOff", label: text.remove },
  restore: { statuses: ["removed"], look: "plain", icon: "again", label: text.restore },
} as const;

type Ruling = keyof typeof BUTTONS;

/**
 * What a moderator most often does to a post. A button that no longer applies keeps its place, disabled, so that a
 * second click, or one just after another moderator's, can't land on another ruling.
 */
export function Rulings({ id, post }: { id: string; post: Post }) {
  const applies = (ruling: Ruling) => BUTTONS[ruling].statuses.some((status) => status === post.status);
  const offered = useRef(new Set<Ruling>()).current;
  for (const ruling of Object.keys(BUTTONS) as Ruling[]) if (applies(ruling)) offered.add(ruling);
  const actions = {
    approve: () => pass(id, post, { approved: true }),
    answer: () => changePost(id, { answered: !post.answered }),
    remove: () => changePost(id, { removed: true }),
    restore: () => pass(id, post, { removed: false }),
  };
  return (
    <div class="rulings">
      {[...offered].map((ruling) => (
        <Button
          key={ruling}
          look={applies(ruling) ? BUTTONS[ruling].look : "quiet"}
          size="small"
          icon={BUTTONS[ruling].icon}
          pressed={ruling === "answer" ? Boolean(post.answered) : undefined}
          disabled={!applies(ruling)}
          onClick={actions[ruling]}
        >
          {BUTTONS[ruling].label}
        </Button>
      ))}
    </div>
  );
}

export function moderationEntries(id: string, post: Post, isHost: boolean): (MenuEntry | false)[] {
  const visible = post.status === "visible";
  return [
    visible &&
      Boolean(post.pinned || !post.answered) && {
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
    isHost && !post.byHost && { label: text.erase, icon: "trash", danger: true, onSelect: () => erase(id) },
  ];
}
