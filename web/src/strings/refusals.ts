import type { Reason, ReasonParams } from "../api/schemas";
import { counted, formatCountdown, formatNumber } from "./format";

/** By a refusal's `reason`. The pages' forms don't let a reader meet the others, which get the words for their name. */
export const reasonStrings: { [Name in Reason]?: (params: ReasonParams[Name]) => string } = {
  textEmpty: () => "Write something first.",
  textTooLong: ({ most }) => `That is too long: at most ${counted(most, "character", "characters")}.`,
  tooManyMarks: () => "That text has too many accents stacked on one letter.",
  outOfRange: ({ least, most }) => `Enter a whole number from ${formatNumber(least)} to ${formatNumber(most)}.`,
  tooMany: ({ most }) => `There is no room for more: the limit is ${formatNumber(most)}.`,
  numberOutOfRange: ({ least, most }) => `Enter a number from ${formatNumber(least)} to ${formatNumber(most)}.`,
  diskFull: () => "The server's disk is full. Tell its operator.",
  unknownForm: () => "This server can't run that kind of question. Tell its operator.",
  wrongKey: () => "This link no longer gives control. It was revoked or replaced, or is incomplete.",
  noNewVoters: () => "The host has closed this to newcomers.",
  addressFull: ({ most }) => `At most ${counted(most, "person", "people")} may take part from one network.`,
  accountsOnly: () => "Creating is restricted on this server. Its operator can give you a token.",
  badToken: () => "This token is damaged, expired or revoked. Ask the server's operator for another.",
  storageFull: () => "The server is full. Tell its operator.",
  damaged: () => "This is damaged on the server, and can only be deleted. Tell the server's operator.",
  unknownCode: () => "No room has this code, and it is no invite. Check it against the screen or your slip.",
  tooLargeToCopy: () => "This room's questions and options are too long to copy at once.",
  movedOn: () => "The room has just changed. Look again, and then repeat that if you still mean it.",
  nicknameTaken: () => "That nickname is taken. Choose another.",

  sameOptions: ({ option }) => `Two options look the same: “${option}”. Change or remove one.`,
  optionCount: ({ least, most }) => `A poll needs ${least} to ${most} options.`,
  choiceLimits: ({ options }) => `“At least” can't be above “at most”, nor either above the ${options} options.`,
  nobodyRight: () => "Nobody could be right: the limits don't let a player choose all the correct answers.",
  publicIsLive: () => "A poll on the home page has live results, no invites and no approval.",
  frozen: () => "That can't be changed any more: votes have come in, or the quiz has closed.",
  sealed: () => "People have voted with the results sealed, so nobody sees them until voting closes.",
  deadlinePassed: () => "That time has already passed.",
  notShown: () => "Show this question before closing it, as it can't be reopened.",
  neverReopens: () => "This has closed for good. In a room, you can run it again.",
  roundReplaced: () => "A later round has replaced this one.",
  pollClosed: () => "Voting had closed.",
  reworded: () => "The host changed the question. Read it and answer again.",
  alreadyVoted: () => "You have already voted, and a vote can't be changed here.",
  addressUsed: () => "Someone on this network has already voted, and this poll takes one vote from each.",
  inviteNeeded: () => "Enter your invite code first.",
  inviteUnknown: () => "That is not one of this poll's codes. Check it for a typing mistake.",
  inviteRevoked: () => "The host has revoked this code.",
  inviteUsed: () => "This code has already been used on another device or browser.",
  resultsWithheld: () => "The results aren't shown yet.",
  wordsWithheld: () => "Some answers aren't shown, so only the host can download the ballots.",

  banned: () => "A moderator has banned you from this.",
  boardLocked: () => "This board is locked.",
  threadLocked: () => "A moderator has locked this thread.",
  postHeld: () => "That post is waiting for a moderator's approval.",
  postGone: () => "That post has been removed.",
  postEdited: () => "Its author has just changed that post. Read it again first.",
  tooDeep: () => "Replies can't nest any deeper. Reply further up.",
  canvasFrozen: () => "This canvas is frozen.",
  historyFull: () => "This canvas can take no more changes. Make a new one.",
  publicQueue: () => "A board on the home page can't hold posts for approval.",
  notInPalette: () => "That colour is no longer in the palette. Choose another.",
};

const unreachable = () => "The server can't be reached. Check your connection and try again.";
const wait = (waitMs = 0) =>
  waitMs > 2000 ? `Too fast. Try again in ${formatCountdown(waitMs)}.` : "Too fast. Try again in a moment.";

/** By the error's name, for a refusal without a reason of its own. */
export const errorStrings: Record<string, (retryAfterMs?: number) => string> = {
  InvalidInput: () => "That wasn't accepted. Check what you entered, or reload the page.",
  Unauthorized: () => "The server doesn't recognise you. Check any token that you entered, or reload the page.",
  Forbidden: () => "You aren't allowed to do that here.",
  NotFound: () => "That isn't there. It may have been deleted or hidden.",
  Closed: () => "This has closed.",
  Conflict: () => "That has just changed. Look again, and then try once more.",
  Gone: () => "That is no longer available. Reload the page.",
  TooLarge: () => "That is more than the server takes.",
  RateLimited: wait,
  Cooldown: wait,
  Unavailable: () => "The server is busy or restarting. Try again in a moment.",
  Timeout: unreachable,
  TimeoutError: unreachable,
  BadConnectionError: unreachable,
  Expired: () => "The server never confirmed this. Check whether it arrived before you send it again.",
};
