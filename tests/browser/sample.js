// A room with one item of every kind and made-up answers, for looking at each view.
import { createRoom } from "../system/rooms.js";

const repeat = (ballots) => ballots.flatMap(([count, ballot]) => Array(count).fill(ballot));
const choices = (counts) => repeat(counts.map((count, option) => [count, { choice: [option] }]));

const WORDS = {
  curious: 14, inspired: 11, caffeinated: 9, excited: 8, hopeful: 7, ready: 6, sleepy: 6, focused: 5, nervous: 4,
  hungry: 4, grateful: 3, sceptical: 3, calm: 3, energised: 3, "jet-lagged": 2, optimistic: 2, proud: 2, relaxed: 2,
  motivated: 2, cold: 1, lucky: 1, early: 1, playful: 1, awake: 1, eager: 1, happy: 1, busy: 1,
}; // prettier-ignore

const POLLS = {
  single: {
    title: "What slows your team down the most?",
    options: ["Too many meetings", "Slow builds and tests", "Unclear priorities", "Waiting for reviews"],
    ballots: choices([41, 58, 33, 19]),
  },
  words: {
    title: "In one word, how do you feel today?",
    kind: "words",
    ballots: repeat(Object.entries(WORDS).map(([text, count]) => [count, { text }])),
  },
  multiple: {
    title: "Which of these do you use every week?",
    kind: "multiple",
    options: ["C++", "Python", "TypeScript", "Rust", "Go"],
    ballots: repeat([
      [9, { choice: [0, 1] }],
      [14, { choice: [1, 2] }],
      [5, { choice: [3] }],
      [4, { choice: [1, 4] }],
    ]),
  },
  scale: {
    title: "Our releases are less stressful than a year ago",
    kind: "scale",
    options: ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"],
    ballots: choices([3, 8, 15, 31, 18]),
  },
  ranked: {
    title: "Where should we meet next year?",
    kind: "ranked",
    options: ["Lisbon", "Tallinn", "Kyoto", "Montréal"],
    ballots: repeat([
      [31, { choice: [0, 3] }],
      [27, { choice: [1, 2] }],
      [14, { choice: [2, 1] }],
      [5, { choice: [2, 0] }],
      [7, { choice: [3, 1] }],
      [3, { choice: [3, 2] }],
    ]),
  },
};
POLLS.schulze = { ...POLLS.ranked, title: "Which city beats the others head to head?", method: "schulze" };

const NICKNAMES = [
  "Quokka",
  "Null Pointer",
  "Byte Me",
  "Tea Rex",
  "Off By One",
  "Lambda Llama",
  "Segfault",
  "Rubber Duck",
];
const QUESTIONS = [
  "How did you convince management to pay down the old build system?",
  "What would you do differently if you started again today?",
  "Will the slides and the benchmarks be published?",
];

async function addQuizzes(server, room, add, voters) {
  await Promise.all(
    NICKNAMES.map((nickname, index) => server.ok("PUT", `/api/rooms/${room.id}/nickname`, { nickname }, voters[index])),
  );
  const questions = [
    ["How many bits are in a nibble?", ["2", "4", "8", "16"], 8],
    ["Which of these sorts is stable?", ["Quicksort", "Merge sort", "Heapsort", "Selection sort"], 2],
    ["Which planet has the shortest day?", ["Mercury", "Jupiter", "Mars", "Neptune"], 5],
  ];
  let id;
  for (const [title, options, rightAnswers] of questions) {
    id = await add({ type: "poll", title, options, correct: [1], timerSeconds: 5 });
    for (const [index, voter] of voters.entries()) {
      await server.ok(
        "POST",
        `/api/polls/${id}/votes`,
        { choice: [index < rightAnswers ? 1 : (index % 2) * 2], room: room.id },
        voter,
      );
    }
    await room.edit(id, { closed: true });
  }
  return id;
}

/** Resolves with the room, and in its `items` an id for each kind. */
export async function createSampleRoom(server) {
  const room = await createRoom(server, { title: "Engineering all-hands" });
  const add = (item) => room.add({ ...item, shown: true });
  const items = {};
  for (const [kind, { ballots, ...poll }] of Object.entries(POLLS)) {
    items[kind] = await add({ type: "poll", ...poll });
    for (const ballot of ballots)
      await server.ok("POST", `/api/polls/${items[kind]}/votes`, ballot, await server.voter());
  }
  const voters = await Promise.all(NICKNAMES.map(() => server.voter()));
  items.quiz = await addQuizzes(server, room, add, voters);

  items.board = await add({ type: "board", title: "Questions for the speakers" });
  for (const [index, text] of QUESTIONS.entries()) {
    const { id } = await server.ok("POST", `/api/boards/${items.board}/posts`, { text }, voters[index]);
    await Promise.all(
      voters.slice(index * 3).map((voter) => server.ok("PUT", `/api/posts/${id}/vote`, { value: 1 }, voter)),
    );
  }
  items.canvas = await add({
    type: "canvas",
    title: "Paint the team's flag",
    width: 48,
    height: 27,
    cooldownSeconds: 5,
  });
  for (const [index, color] of ["#4B3BE0", "#E0407B", "#FFB04A"].entries()) {
    await server.ok(
      "POST",
      `/api/canvases/${items.canvas}/fills`,
      { x: 6 + index * 12, y: 4 + index * 3, width: 12, height: 13, color },
      room.hostKey,
    );
  }
  return { ...room, items };
}
