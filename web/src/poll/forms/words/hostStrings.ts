import { formatNumber } from "../../../strings/format";

export const text = {
  label: "Word cloud",
  approval: "Approve each new word",
  approvalHint: "Words sent earlier wait for you too. The stream overlay shows words only while this is on.",
  notWhenPublic: "Not available on a public poll.",

  heldWords: (count: number) => `Waiting for approval (${formatNumber(count)})`,
  shownWords: "Shown",
  hiddenWords: (count: number) => `Hidden (${formatNumber(count)})`,
  approveWord: (word: string) => `Approve ${word}`,
  hideWord: (word: string) => `Hide ${word}`,
  restoreWord: (word: string) => `Show ${word}`,
};
