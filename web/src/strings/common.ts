import { counted, formatNumber } from "./format";

export const strings = {
  product: "Plenum",
  cancel: "Cancel",
  close: "Close",
  save: "Save",
  loading: "Loading…",
  reload: "Reload",
  reconnecting: "Reconnecting…",
  unreachable: "The server can't be reached. Check your connection and try again.",
  notConfirmed: "The server never confirmed this. Check whether it arrived before you send it again.",
  loadFailed: "This part of the page didn't load.",
  lengthUsed: (length: number, limit: number) => `${formatNumber(length)} / ${formatNumber(limit)}`,
  tooLong: (excess: number) => `${counted(excess, "character", "characters")} too long`,
};
