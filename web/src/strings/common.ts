import { counted, formatNumber } from "./format";

export const strings = {
  product: "Plenum",
  home: "Plenum's home page",
  goHome: "Go to the home page",
  pageTitle: (title: string) => `${title} · Plenum`,
  here: (count: number) => `${formatNumber(count)} here`,
  deleted: "The host has deleted this.",
  damaged: "This is damaged on the server, and takes no more changes. Tell the server's operator.",
  damagedRoom:
    "This room is damaged on the server, and can't move on. Its undamaged items still work. Tell the server's operator.",
  titleLost: "Title lost",
  withdrawn: "The host has hidden or deleted this.",
  notFound: "There is nothing at this link. It may be mistyped, deleted or not open yet.",
  cancel: "Cancel",
  cancelToDiscard: "To throw away what you entered, choose Cancel.",
  close: "Close",
  save: "Save",
  copy: (what: string) => `Copy: ${what}`,
  copied: "Copied",
  loading: "Loading…",
  reload: "Reload",
  reconnecting: "Reconnecting…",
  loadFailed: "This part of the page didn't load.",
  blank: "Write something first.",
  lengthUsed: (length: number, limit: number) => `${formatNumber(length)} / ${formatNumber(limit)}`,
  tooLong: (excess: number) => `${counted(excess, "character", "characters")} too long`,
};
