import { counted, formatNumber } from "./format";

export const roomStrings = {
  code: "Room code",
  codeExample: "Enter the code",
  join: "Join",
  joinHeading: "Join a room",
  tooManyGuesses:
    "Too many wrong codes have been tried from this network. Scan the QR code, or ask the host for the link.",
  simulated: "Demo: this audience is simulated",
  waitingTitle: "You're in!",
  waiting: "Questions appear here as the host shows them.",
  sections: "Parts of this room",
  tabs: { live: "Live", polls: "Polls", board: "Q&A", canvas: "Canvas", leaderboard: "Scores" },
  earlier: "Earlier polls",
  quizIsOpen: "A quiz has started.",
  pollIsOpen: "A poll is open.",
  answerIt: "Go to it",
  backToLive: "Back to the live question",

  leaderboard: "Leaderboard",
  noScores: "Scores appear when a quiz closes.",
  noAnswers: (quizzes: number) => `No scores after ${counted(quizzes, "question", "questions")}: nobody answered.`,
  leaderboardFoot: (players: number, quizzes: number) =>
    `${counted(players, "player", "players")} · after ${counted(quizzes, "question", "questions")}`,
  moreTied: (rank: number) => `more players share place ${formatNumber(rank)}`,
  anonymous: (player: string) => `Player ${player.slice(0, 4).toUpperCase()}`,
  you: "You",
  standing: (rank: number, players: number, score: number) =>
    `You are number ${formatNumber(rank)} of ${formatNumber(players)}, with ${counted(score, "point", "points")}.`,
  nickname: "Your nickname for the leaderboard",
  playingAs: "Playing as",
  nicknameHidden: "The host has hidden this nickname.",
  nicknameWaits: "Others see it once the host has approved it.",
  changeNickname: "Change",
};
