import assert from "node:assert/strict";
import { test } from "node:test";
import { createBoard } from "./boards.js";
import { serverFor } from "./fixtures.js";
import { eventually, put, sleep, watch } from "./harness.js";
import { seed, seededRandom } from "./numbers.js";

const SORTS = ["new", "top", "hot", "best", "controversial", "discussed", "active"];

/** Every tally and listing of a board, worked out from a list of its posts, oldest first. */
function naiveNodes(boardId, posts) {
  const children = (id) => posts.filter((post) => (post.parent ?? boardId) === id);
  const comments = (id) => children(id).flatMap((post) => [...(post.visible ? [post] : []), ...comments(post.id)]);
  const count = (post, value) => [...post.votes.values()].filter((vote) => vote === value).length;
  function ranks(post) {
    const [up, down, below, t, z] = [count(post, 1), count(post, -1), comments(post.id), post.seconds, 1.281551565545];
    const [s, n] = [up - down, up + down];
    return {
      new: posts.indexOf(post),
      top: s,
      hot: Math.sign(s) * Math.log10(Math.max(Math.abs(s), 1)) + t / 45000,
      best: up && (up + z ** 2 / 2 - z * Math.sqrt((up * down) / n + z ** 2 / 4)) / (n + z ** 2),
      controversial: up && down && n ** (Math.min(up, down) / Math.max(up, down)),
      discussed: Math.log10(below.length + 1) + t / 45000,
      active: Math.max(t, ...below.map((comment) => comment.seconds)),
    };
  }
  const nodes = {};
  for (const id of [boardId, ...posts.map((post) => post.id)]) {
    const listed = children(id).filter((post) => post.visible || comments(post.id).length > 0);
    for (const sort of SORTS) {
      const ids = [...listed].sort((a, b) => ranks(b)[sort] - ranks(a)[sort]).map((post) => post.id);
      nodes[`${id}/${sort}`] = { ids: ids.slice(0, 50), more: ids.length > 50 };
    }
  }
  for (const post of posts) {
    const [up, down, replies] = [count(post, 1), count(post, -1), children(post.id).filter((reply) => reply.visible)];
    nodes[`${post.id}/tally`] = {
      up,
      down,
      score: up - down,
      replies: replies.length,
      comments: comments(post.id).length,
    };
  }
  return nodes;
}

test(`through random writes and crashes of the tabulator and the indexer, every node equals a naive computation (SEED=${seed})`, async (t) => {
  const site = await serverFor(t);
  const random = seededRandom(seed);
  const board = await createBoard(site);
  const voters = await Promise.all(Array.from({ length: 8 }, () => site.connect()));
  const posts = [];

  async function step() {
    const voter = voters[random(voters.length)];
    const post = posts[random(posts.length || 1)];
    const path = `/api/posts/${post?.id}`;
    const action = post ? random(20) : 0;
    if (action < 4) {
      const parent = action < 2 || !post.visible ? undefined : post.id;
      const { id } = await put(voter, "POST", `/api/boards/${board.id}/posts`, { text: "Text", parent });
      const { createdAt } = (await voter.invokePublish("poll/get", { node: id })).fields;
      posts.push({
        id,
        parent,
        author: voter,
        text: "Text",
        seconds: Date.parse(createdAt) / 1000,
        visible: true,
        votes: new Map(),
      });
    } else if (post.deleted) {
      await assert.rejects(put(voter, "PUT", `${path}/vote`, { value: 1 }), { name: "Gone" });
    } else if (action === 4 || !post.visible) {
      await board.rule(post.id, { removed: post.visible });
      post.visible = !post.visible;
    } else if (action === 5) {
      await put(post.author, "DELETE", path);
      Object.assign(post, { visible: false, deleted: true });
    } else if (action === 6) {
      await put(post.author, "PATCH", path, { text: (post.text += " and more") });
      post.votes.clear();
    } else {
      post.votes.set(voter, [1, 1, -1, 0][random(4)]);
      await put(voter, "PUT", `${path}/vote`, { value: post.votes.get(voter) });
    }
  }

  // The last crash comes just before the last writes, so that no later diff can prompt the recovery.
  for (const stage of ["tabulator", "indexer", "indexer", "tabulator"]) {
    await site.ready();
    for (let count = 100 + random(100); count > 0; count--) await step();
    await site.kill(stage);
    for (let count = 0; count < 10; count++) await step();
  }
  const expected = naiveNodes(board.id, posts);
  await eventually(async () => {
    const read = async (node) => [node, (await voters[0].invokePublish("poll/get", { node })).fields];
    assert.deepEqual(Object.fromEntries(await Promise.all(Object.keys(expected).map(read))), expected);
    return true;
  });
});

test("the home page’s listings hold only public items, follow renames, use and deletion through a crash, and ignore single ballots", async (t) => {
  const site = await serverFor(t);
  const socket = await site.connect();
  const [newest, active] = [await watch(socket, "home/new"), await watch(socket, "home/active")];
  const shows = (listing, ...titles) =>
    listing.until(({ items }) => `${items?.map(({ title }) => title)}` === `${titles}`);
  const create = (what, body) => sleep(2).then(() => site.ok("POST", `/api/${what}`, body));
  const poll = await create("polls", { title: "Poll", options: ["A", "B"], public: true });
  const notedAgainAt = Date.now() + 10_100;
  await create("polls", { title: "Unlisted", options: ["A", "B"] });
  await create("rooms", { title: "Room" });
  const board = await create("boards", { title: "Board", public: true });
  const canvas = await create("canvases", { title: "Canvas", public: true });
  await shows(newest, "Canvas", "Board", "Poll");
  assert.deepEqual(newest.fields.ids, [canvas.id, board.id, poll.id]);
  assert.deepEqual(
    newest.fields.items.map(({ type }) => type),
    ["canvas", "board", "poll"],
  );

  await site.kill("indexer");
  await site.ok("PATCH", `/api/boards/${board.id}`, { title: "Renamed" }, board.hostKey);
  await site.ok("DELETE", `/api/canvases/${canvas.id}`, undefined, canvas.hostKey);
  await shows(newest, "Renamed", "Poll");
  await shows(active, "Renamed", "Poll");

  await sleep(notedAgainAt - Date.now());
  const before = active.messages.length;
  for (let count = 0; count < 40; count++)
    await socket.invokePublish("poll/vote", { poll: poll.id, choice: [count % 2] });
  await shows(active, "Poll", "Renamed");
  assert.equal(active.messages.length, before + 1);
  await shows(newest, "Renamed", "Poll");
});
