export const homeStrings = {
  headline: "Hear from everyone in the room.",
  pitch:
    "Live polls, quizzes, questions and a shared canvas. Your audience joins from any phone, with no app or account, and can check that their vote was counted.",
  createRoom: "Create a room",
  token: "Access token",
  tokenHint: "Creating is restricted on this server. Its operator can give you a token.",
  joinHeading: "Here to take part?",
  justOne: "Or share just one thing",
  blurbs: {
    poll: "Choices, rankings, scales and word clouds, with live results.",
    board: "Collect questions, and let the best ones rise to the top.",
    canvas: "Everyone paints one picture, a pixel at a time.",
  },
  myRooms: "My rooms",
  forget: "Forget",
  forgetItem: (title: string) => `Forget ${title}`,
  forgetTitle: "Forget it on this browser?",
  forgetConsequence: "It stays online, but you will need its host link to control it again.",
  keyRefused: "Needs a new link",
  publicItems: "Open to everyone",
  sort: "Sort",
  sorts: { new: "New", active: "Active" },
};
