import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { createBoard } from "./boards.js";
import { eventually, put, startServer, subscribe, watch } from "./harness.js";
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

/** All that a reader can get about a board and one post, by request. */
async function everythingFor(token, board, post) {
  const paths = [
    ...[post, `${post}/tally`, `${post}/new`, board.id, `${board.id}/held`].map((node) => `/api/nodes/${node}`),
    ...["new", "held", "removed"].map((sort) => `/api/boards/${board.id}/posts?sort=${sort}`),
    ...["export.csv", "export.json", "bans"].map((file) => `/api/boards/${board.id}/${file}`),
    `/api/posts/${post}`,
    `/api/me/${board.id}`,
  ];
  const answers = await Promise.all(paths.map(async (path) => `${(await site.api("GET", path, { token })).bytes}`));
  const socket = await site.connect({ token });
  for (const query of [{}, { query: "posts", posts: [1] }, { query: "export" }, { query: "nodes" }]) {
    const node = query.query ? board.id : post;
    answers.push(JSON.stringify(await socket.invokePublish("poll/get", { node, ...query }).catch(String)));
  }
  return answers.join("\n");
}

test("a held post is read only by moderators and its author, and an edit holds it again", async () => {
  const board = await createBoard(site, { approval: true });
  const stranger = await site.connect({ token: bob });
  const open = await Promise.all(["poll/diff", "poll/put/validated"].map((name) => subscribe(stranger, name)));
  const post = await board.post(ann, "SECRET draft", { name: "SECRET name" });
  const live = await watch(stranger, post);
  const own = await watch(await site.connect({ token: ann }), post);
  await becomes(`${board.id}/held`, { ids: [post] }, board.hostKey);
  await own.until(({ text }) => text === "SECRET draft");
  assert.equal((await fields(post, board.hostKey)).text, "SECRET draft");
  assert.deepEqual((await board.me(ann)).held, [post]);
  assert.doesNotMatch(await everythingFor(bob, board, post), /SECRET/);
  assert.deepEqual((await board.page({})).posts, []);
  await refused(board.page({ sort: "held" }, ann), "NotFound");
  await refused(board.vote(bob, post, 1), "Conflict");
  await refused(board.post(bob, "Reply", { parent: post }), "Conflict");

  await board.change(ann, post, { text: "Polite", name: null });
  await refused(board.rule(post, { approved: true, version: 1 }), "Conflict");
  await board.rule(post, { pinned: true, version: 2 });
  await live.until(({ text, approved }) => text === "Polite" && approved);
  await becomes(`${board.id}/approved`, { ids: [post] });

  assert.equal((await board.change(ann, post, { text: "SECRET again" })).status, "held");
  await live.until(({ status, text }) => status === "held" && text === undefined);
  await becomes(`${board.id}/approved`, { ids: [] });
  assert.deepEqual((await fields(board.id)).pinned, []);
  await board.set({ approval: false });
  assert.equal((await board.change(ann, post, { text: "SECRET still" })).status, "held");
  assert.doesNotMatch(await everythingFor(bob, board, post), /SECRET/);
  assert.doesNotMatch(JSON.stringify([live, ...open].map(({ messages }) => messages)), /SECRET/);
});

test("removed and deleted text leaves every route and replayed diff, and replies stay reachable", async () => {
  const board = await createBoard(site, { public: true });
  const { seq } = await site.node(board.id);
  const post = await board.post(ann, "SECRET insult");
  await board.change(ann, post, { text: "SECRET edit" });
  const reply = await board.post(bob, "Harmless", { parent: post });
  const regretted = await board.post(ann, "REGRET");
  await board.vote(ann, reply, 1);
  await board.erase(board.hostKey, post);
  await board.erase(ann, regretted);
  const last = await board.post(ann, "The last word");

  const replay = await subscribe(await site.connect(), "poll/diff", { since: seq });
  await eventually(() => replay.messages.some(({ nodes }) => nodes[last]));
  const replayed = JSON.stringify(replay.messages);
  assert.match(replayed, /Harmless/);
  assert.doesNotMatch(replayed + (await everythingFor(ann, board, post)), /SECRET|REGRET/);
  const vote = replay.messages.map(({ nodes }) => nodes[`${board.id}/votes/0`]).find(Boolean);
  assert.deepEqual([vote.post, vote.value], [reply, 1]);
  assert.equal(replayed.split(vote.voter).length, 2, "the voter’s pseudonym is on none of their posts");

  assert.equal((await fields(post, board.hostKey)).text, "SECRET edit");
  assert.equal((await fields(regretted, board.hostKey)).text, undefined);
  await refused(board.change(ann, post, { text: "Back" }), "Gone");
  await refused(board.rule(regretted, { removed: false }), "Gone");
  await becomes(`${board.id}/new`, { ids: [last, post] });
  await board.erase(bob, reply);
  await becomes(`${board.id}/new`, { ids: [last] });
  await board.rule(post, { removed: false });
  assert.equal((await fields(post)).text, "SECRET edit");
});

test("a public board’s posts, edits and votes are copied to the open channel, and an unlisted one’s are not", async () => {
  const copies = await subscribe(await site.connect(), "poll/put/validated");
  await (await createBoard(site)).post(ann, "Unlisted");
  const board = await createBoard(site, { public: true });
  const post = await board.post(ann, "Hello");
  await board.change(ann, post, { text: "Hello again" });
  await board.vote(ann, post, 1);
  const vote = await eventually(() => copies.messages.find(({ path }) => path === `/api/posts/${post}/vote`));
  const posted = copies.messages.filter(({ body }) => body?.text);
  assert.deepEqual(
    posted.map(({ body }) => body.text),
    ["Hello", "Hello again"],
  );
  assert.equal(posted[0].body.author, (await fields(post)).author);
  assert.ok(vote.body.voter && vote.body.voter !== posted[0].body.author);
});

test("locks and slow mode stop voters but not the host", async () => {
  const board = await createBoard(site);
  const post = await board.post(ann, "Thread");
  const reply = await board.post(ann, "Reply", { parent: post });
  await board.rule(post, { locked: true });
  await refused(board.post(bob, "Deeper", { parent: reply }), "Closed");
  await refused(board.change(ann, reply, { text: "Edited" }), "Closed");
  const answer = await board.post(board.hostKey, "The answer", { parent: reply });
  assert.equal((await fields(answer)).byHost, true);

  await board.set({ slowModeSeconds: 600 });
  const error = await board.post(ann, "Too soon").catch((refusal) => refusal);
  assert.equal(error.name, "Cooldown");
  assert.ok(error.retryAfterMs > 500_000 && error.retryAfterMs <= 600_000);
  assert.ok((await board.me(ann)).nextPostAt);
  await board.post(bob, "My first");

  await board.set({ locked: true, slowModeSeconds: 0 });
  await refused(board.post(bob, "Late"), "Closed");
  await refused(board.vote(bob, post, 1), "Closed");
  await board.post(board.hostKey, "Thanks, all");
});

test("a ban stops posts, edits and votes through a crash, can remove the author’s posts, and can be lifted", async () => {
  const board = await createBoard(site);
  const kept = await board.post(ann, "Fine");
  const spam = [await board.post(bob, "Spam", { name: "Bob" }), await board.post(bob, "More", { parent: kept })];
  await board.ban(spam[0], { banned: true });
  await refused(board.change(bob, spam[0], { text: "Worse" }), "Forbidden");
  assert.deepEqual(await board.ban(spam[1], { banned: true, removePosts: true }), { removed: 2, more: false });
  await site.kill("storage");
  await eventually(() => refused(board.vote(bob, kept, 1), "Forbidden", /banned/).then(() => true));
  await refused(board.post(bob, "Again"), "Forbidden");
  await becomes(`${board.id}/removed`, { ids: [spam[1], spam[0]] }, board.hostKey);
  await becomes(`${kept}/tally`, { replies: 0, up: 0 });
  const { bans } = await site.ok("GET", `/api/boards/${board.id}/bans`, undefined, board.hostKey);
  assert.deepEqual(
    bans.map(({ post, name }) => [post, name]),
    [[spam[0], "Bob"]],
  );
  await board.ban(bans[0].post, { banned: false });
  await board.vote(bob, kept, 1);
});

test("replies nest 200 deep and ten posts can be pinned, and no more", async () => {
  const board = await createBoard(site);
  const socket = await site.connect();
  const reply = (number) =>
    put(socket, "POST", `/api/boards/${board.id}/posts`, {
      text: "x",
      parent: number ? `${board.id}-${number}` : null,
    });
  const posts = await Promise.all(Array.from({ length: 201 }, (_, number) => reply(number)));
  await refused(reply(201), "InvalidInput", /200/);
  await becomes(`${posts[0].id}/tally`, { replies: 1, comments: 200 });
  assert.equal((await site.ok("GET", `/api/boards/${board.id}/export.json`)).posts.length, 201);
  for (const { id } of posts.slice(0, 10)) await board.rule(id, { pinned: true });
  await refused(board.rule(posts[10].id, { pinned: true }), "Conflict", /10/);
});

test("a room’s moderator moderates its board, but can’t rename or delete it", async () => {
  const room = await site.ok("POST", "/api/rooms", { title: "Event" });
  const add = (what, body) => site.ok("POST", `/api/rooms/${room.id}/${what}`, body, room.hostKey);
  const { id } = await add("items", { type: "board", title: "Q&A", approval: true, shown: true });
  const { key } = await add("keys", { role: "moderator" });
  const post = await site.ok("POST", `/api/boards/${id}/posts`, { text: "Hello" }, ann);
  assert.equal((await fields(post.id, key)).text, "Hello");
  assert.equal((await site.ok("PATCH", `/api/posts/${post.id}`, { approved: true }, key)).status, "visible");
  await site.ok("PATCH", `/api/boards/${id}`, { locked: true }, key);
  await refused(site.ok("PATCH", `/api/boards/${id}`, { title: "Mine" }, key), "Forbidden");
  await refused(site.ok("DELETE", `/api/boards/${id}`, undefined, key), "Forbidden");
});

test("an answered post with a new text is a question again", async () => {
  const board = await createBoard(site);
  const post = await board.post(ann, "Is lunch free?");
  await board.change(board.hostKey, post, { answered: true });
  await board.change(ann, post, { name: "Ann" });
  assert.equal((await fields(post)).answered, true);
  await board.change(ann, post, { text: "Will there be layoffs?" });
  await becomes(`${board.id}/open`, { ids: [post] });
});
