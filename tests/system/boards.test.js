import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { createBoard } from "./boards.js";
import { eventually, put, sleep, startServer, subscribe, watch } from "./harness.js";
import { refused } from "./refusals.js";

let site, ann, bob;
before(async () => {
  site = await startServer();
  [ann, bob] = [await site.voter(), await site.voter()];
});
after(() => site.stop());

const fields = async (node, token) => (await site.node(node, token)).fields;
const becomes = (node, expected, token) =>
  eventually(async () => {
    const now = await fields(node, token);
    assert.deepEqual(now, { ...now, ...expected });
    return true;
  });

test("posts, replies and votes show in live tallies and listings", async () => {
  const board = await createBoard(site);
  const socket = await site.connect();
  const top = await watch(socket, `${board.id}/top`);
  await top.until(({ ids }) => ids?.length === 0);
  const first = await board.post(ann, "First", { name: "Ann" });
  const second = await board.post(bob, "Second");
  const tally = await watch(socket, `${second}/tally`);
  await top.until(({ ids }) => `${ids}` === `${[first, second]}`);

  const reply = await board.post(ann, "Reply", { parent: second });
  await board.post(bob, "Deeper", { parent: reply });
  await board.vote(ann, second, 1);
  await top.until(({ ids }) => `${ids}` === `${[second, first]}`);
  await tally.until(({ up, comments }) => up === 1 && comments === 2);
  assert.deepEqual(tally.fields, { up: 1, down: 0, score: 1, replies: 1, comments: 2 });
  await becomes(`${board.id}/tally`, { posts: 2, comments: 4 });
  await becomes(`${second}/new`, { ids: [reply] });
  assert.equal((await fields(reply)).parent, second);
  assert.equal((await fields(reply)).author, (await fields(first)).author);
  assert.notEqual((await fields(second)).author, (await fields(first)).author);

  const { posts } = await site.ok("GET", `/api/posts/${second}/replies`);
  assert.deepEqual(
    posts.map(({ text, tally }) => [text, tally.replies]),
    [["Reply", 1]],
  );
  const me = await board.me(ann);
  assert.deepEqual([me.votes, me.posts], [{ [second]: 1 }, [reply, first]]);
});

test("up, up, down, clear, up from one voter is one up vote, also after every stage has restarted", async () => {
  const board = await createBoard(site);
  const post = await board.post(ann, "Vote on me");
  const socket = await site.connect({ token: bob });
  await Promise.all([1, 1, -1, 0, 1].map((value) => put(socket, "PUT", `/api/posts/${post}/vote`, { value })));
  await becomes(`${post}/tally`, { up: 1, down: 0 });
  await site.restart();
  await board.vote(bob, post, 1);
  await board.vote(ann, post, -1);
  await becomes(`${post}/tally`, { up: 1, down: 1, score: 0 });
});

test("45 tied posts read 20 at a time each appear once, though one is added midway", async () => {
  const board = await createBoard(site);
  const socket = await site.connect();
  const add = async (text) => (await put(socket, "POST", `/api/boards/${board.id}/posts`, { text })).id;
  const tied = await Promise.all(Array.from({ length: 45 }, (_, index) => add(`Post ${index}`)));
  for (const sort of ["top", "new", "hot", "best", "controversial", "discussed", "active"]) {
    const seen = [];
    for (let cursor = ""; cursor !== null;) {
      const page = await board.page({ sort, limit: 20, cursor });
      if (!cursor) await board.vote(ann, await add("Midway"), 1);
      seen.push(...page.posts.map(({ id }) => id));
      cursor = page.next;
    }
    assert.deepEqual(seen.filter((id) => tied.includes(id)).sort(), [...tied].sort(), sort);
  }
});

test("pages keep the order of the first while votes overturn it, and say so if the indexer has lost that order", async () => {
  const board = await createBoard(site);
  const posts = [];
  for (let count = 0; count < 6; count++) posts.push(await board.post(ann, `Post ${count}`));
  const first = await board.page({ limit: 2 });
  await Promise.all([board.vote(bob, posts[0], -1), board.vote(bob, posts[5], 1), board.erase(ann, posts[3])]);
  await board.post(bob, "Late");
  const rest = await board.page({ cursor: first.next });
  assert.deepEqual(
    [...first.posts, ...rest.posts].map(({ id }) => id),
    posts.filter((post) => post !== posts[3]),
  );
  assert.deepEqual([rest.next, rest.reordered], [null, undefined]);
  assert.deepEqual(await board.page({ cursor: first.next, only: "ids" }), {
    ids: [posts[2], posts[4], posts[5]],
    next: null,
  });

  const withoutMoment = first.next.slice(0, 32);
  assert.equal((await board.page({ cursor: withoutMoment })).reordered, true);
  await site.kill("indexer");
  const { ids, reordered } = await eventually(() => board.page({ cursor: first.next, only: "ids", limit: 2 }));
  assert.deepEqual([ids, reordered], [[posts[2], posts[4]], true]);
});

test("votes belong to a text: a new text starts with none, and a vote that names an older version is refused", async () => {
  const board = await createBoard(site, { public: true });
  const [other, post] = [await board.post(bob, "Other"), await board.post(ann, "More cake?")];
  await Promise.all([board.vote(ann, post, 1), board.vote(bob, post, 1), board.vote(ann, other, 1)]);
  await board.post(bob, "Yes", { parent: post });
  await board.change(ann, post, { name: "Ann" });
  await becomes(`${post}/tally`, { up: 2, replies: 1 });

  await site.kill("tabulator", "SIGSTOP");
  await board.change(ann, post, { text: "Less pay?" });
  const tally = await fields(`${post}/tally`);
  await site.kill("tabulator");
  assert.deepEqual(tally, { up: 0, down: 0, score: 0, replies: 1, comments: 1 });
  await becomes(`${board.id}/top`, { ids: [other, post] });
  assert.equal((await fields(post)).textVersion, 3);
  const me = await board.me(ann);
  assert.deepEqual([me.votes, me.votedOn], [{ [other]: 1 }, { [post]: 0 }]);

  const diffs = await subscribe(await site.connect(), "poll/diff");
  await refused(board.vote(bob, post, 1, 2), "Conflict", /changed/);
  await board.change(ann, post, { name: null });
  await board.vote(bob, post, 1, 3);
  const vote = await eventually(() => diffs.messages.map(({ nodes }) => nodes[`${board.id}/votes/3`]).find(Boolean));
  assert.deepEqual([vote.value, vote.replaced, vote.textVersion], [1, 1, 3]);
  await site.restart();
  await Promise.all([board.vote(bob, post, 1), board.vote(ann, post, -1)]);
  await becomes(`${post}/tally`, { up: 1, down: 1 });
  assert.deepEqual((await board.me(bob)).votes, { [post]: 1 });
});

test("restoring a post never makes it more public than it was", async () => {
  const board = await createBoard(site, { approval: true });
  const held = [await board.post(ann, "Ruled"), await board.post(ann, "Deleted"), await board.post(bob, "Banned")];
  await board.set({ approval: false });
  const visible = await board.post(bob, "Seen");
  await board.rule(held[0], { removed: true });
  await board.erase(board.hostKey, held[1]);
  await board.ban(held[2], { banned: true, removePosts: true });
  const restore = async (post) => (await board.rule(post, { removed: false })).status;
  for (const post of held) {
    await board.rule(post, { removed: true });
    assert.equal(await restore(post), "held");
  }
  assert.equal(await restore(visible), "visible");
  await board.rule(held[0], { approved: true });
  await board.rule(held[0], { removed: true });
  assert.equal(await restore(held[0]), "visible");
});

test("a page that was asked of an indexer which then dies is answered by its successor", async () => {
  const board = await createBoard(site);
  const post = await board.post(ann, "Still here");
  await becomes(`${board.id}/top`, { ids: [post] });
  await site.kill("indexer", "SIGSTOP");
  const page = board.page({});
  await sleep(100);
  await site.kill("indexer");
  assert.equal((await page).posts[0].text, "Still here");
});

test("text is measured in code points and comes back intact, and exports keep it as text", async () => {
  const board = await createBoard(site);
  const texts = [
    "😜".repeat(5000),
    "👨‍👩‍👧‍👦",
    "مرحبا",
    "<b>x</b>",
    "Yes, it is",
    'say "no"',
    "two\nlines",
    "céleri",
    "=1+1",
  ];
  const ids = [];
  for (const text of texts) ids.push(await board.post(ann, text));
  await refused(board.post(ann, "😜".repeat(5001)), "InvalidInput", /5,?000/);
  const cutOff = Buffer.concat([Buffer.from('{"text": "'), Buffer.from("😜").subarray(0, 3), Buffer.from('"}')]);
  assert.equal((await site.api("POST", `/api/boards/${board.id}/posts`, { token: ann, body: cutOff })).status, 400);
  for (let count = 0; count < 3; count++) await board.vote(await site.voter(), ids.at(-1), -1);
  await becomes(`${ids.at(-1)}/tally`, { score: -3 });

  const json = await site.ok("GET", `/api/boards/${board.id}/export.json`);
  assert.deepEqual([json.board.title, json.posts.map(({ text }) => text)], ["Questions", texts]);
  const csv = await site.ok("GET", `/api/boards/${board.id}/export.csv`);
  assert.ok(csv.startsWith("\uFEFFid,parent,"));
  assert.equal(csv.trimEnd().split("\r\n").length, texts.length + 1);
  for (const cell of ['"Yes, it is"', '"say ""no"""', '"two\nlines"', "céleri", `"'=1+1",false,false,0,3,-3`]) {
    assert.ok(csv.includes(`,${cell},`), cell);
  }
});

test("bad requests name their fault and change nothing", async () => {
  const board = await createBoard(site);
  const elsewhere = await (await createBoard(site)).post(ann, "On another board");
  const post = await board.post(ann, "Mine");
  await refused(board.post(ann, "  "), "InvalidInput", /text/);
  await refused(board.post(ann, "x", { parent: elsewhere }), "NotFound", /parent/);
  await refused(board.post(ann, "x", { parent: 1 }), "InvalidInput", /parent/);
  await refused(board.post(ann, "x", { status: "visible" }), "InvalidInput", /status/);
  await refused(board.post(undefined, "x"), "Unauthorized");
  for (const value of [2, 0.5, "1", null]) await refused(board.vote(ann, post, value), "InvalidInput", /value/);
  for (const id of [board.id, `${board.id}-2`, `${board.id}-01`]) await refused(board.vote(ann, id, 1), "NotFound");
  await refused(board.vote(board.hostKey, post, 1), "Unauthorized");
  await refused(fields(`${board.id}-2/tally`), "NotFound");
  await refused(board.change(bob, post, { text: "Not mine" }), "Forbidden");
  await refused(board.rule(post, { text: "Nor the host’s" }), "Forbidden");
  await refused(board.change(ann, post, { pinned: true }), "Forbidden");
  await refused(board.erase(bob, post), "Forbidden");
  await refused(site.ok("DELETE", `/api/boards/${post}`, undefined, board.hostKey), "NotFound");
  await refused(board.page({ sort: "worst" }), "InvalidInput", /controversial/);
  await refused(board.page({ only: "texts" }), "InvalidInput", /ids/);
  await refused(board.page({ limit: 101 }), "InvalidInput", /100/);
  await refused(board.page({ cursor: "nonsense" }), "InvalidInput", /cursor/);
  await refused(createBoard(site, { public: true, approval: true }), "InvalidInput", /public/);
  await refused((await createBoard(site, { public: true })).set({ approval: true }), "InvalidInput", /public/);
  const { posts } = await board.page({});
  assert.deepEqual(
    posts.map(({ text, version, tally }) => [text, version, tally.up]),
    [["Mine", 1, 0]],
  );
});
