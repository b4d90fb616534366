import assert from "node:assert/strict";
import { test } from "node:test";
import { createBoard } from "../system/boards.js";
import { eventually, put, sleep } from "../system/harness.js";
import { ASK, ask, pick, row, texts } from "./boards.js";
import {
  assertAccessible,
  assertHides,
  button,
  confirm,
  downloaded,
  fill,
  isChosen,
  LAPTOP,
  press,
  PROJECTOR,
  sees,
  useSite,
} from "./browser.js";

const site = useSite();

test("people ask, vote, reply, edit and delete, and a reload keeps their vote and draft", async () => {
  const board = await createBoard(site.server);
  const [ann, bob] = [await site.open(board.id), await site.open(board.id)];
  await fill(ann, "Your name (optional)", "Ann");
  await ask(ann, "Is <b>x</b> bold?");
  await press(row(bob, "Is <b>x</b> bold?"), "Vote up");
  await ann.getByRole("group", { name: "Score 1: 1 up, 0 down" }).waitFor();
  await press(bob, "Reply");
  await fill(bob, "Your reply", "مرحبا 👨‍👩‍👧‍👦");
  await button(bob, "Send").last().click();
  await press(ann, "1 reply");
  await sees(ann, "مرحبا 👨‍👩‍👧‍👦");
  await assertAccessible(ann);

  await fill(bob, ASK, "Half a thought");
  await bob.reload();
  await isChosen(bob, "Vote up");
  assert.equal(await bob.getByLabel(ASK).inputValue(), "Half a thought");
  assert.equal(await bob.getByLabel("More actions").count(), 0);

  await pick(row(ann, "bold?"), "Edit");
  await fill(ann, "Edit your post", "Never mind");
  await press(ann, "Save");
  await sees(bob, /Ann.*edited Never mind/);
  await pick(row(ann, "Never mind"), "Delete");
  await confirm(ann, "Delete");
  await sees(bob, /This post was deleted\. 1 reply/);

  await fill(bob, ASK, "😜".repeat(5001));
  await sees(bob, "1 character too long");
  await fill(bob, ASK, "😜".repeat(5000));
  await press(bob, "Send");
  await eventually(async () => (await texts(ann)).includes("😜".repeat(5000)));
});

test("while votes and posts pour in, a draft keeps its text and focus and no row moves", async () => {
  const board = await createBoard(site.server);
  const voters = await Promise.all(Array.from({ length: 25 }, () => site.server.voter()));
  const posts = [];
  for (const text of ["One", "Two", "Three"]) posts.push(await board.post(voters[0], text));
  const phone = await site.open(board.id);
  await sees(phone, /One.*Two.*Three/);
  await fill(phone, ASK, "Half");
  const places = () => Promise.all(["One", "Two", "Three"].map((text) => row(phone, text).boundingBox()));
  const before = await places();

  await board.post(voters[1], "Late");
  for (const voter of voters)
    await Promise.all([board.vote(voter, posts[2], 1), board.vote(voter, posts[0], -1), sleep(40)]);
  await phone.getByRole("group", { name: "Score 25" }).waitFor();
  await phone.keyboard.type(" more");
  assert.equal(await phone.getByLabel(ASK).inputValue(), "Half more");
  assert.deepEqual(await places(), before);
  await press(phone, "Update the list");
  await sees(phone, /Three.*Two.*Late.*One/);
  await phone.getByLabel("Sort by").selectOption("new");
  await sees(phone, /Late.*Three.*Two.*One/);
});

test("a long board is read a page at a time", async () => {
  const board = await createBoard(site.server);
  const socket = await site.server.connect();
  const all = Array.from({ length: 105 }, (_, index) => `Post ${index}`);
  await Promise.all(all.map((text) => put(socket, "POST", `/api/boards/${board.id}/posts`, { text })));
  await eventually(async () => (await site.server.ok("GET", `/api/nodes/${board.id}/top`)).fields.more);
  const phone = await site.open(board.id);
  const shows = (from) => eventually(async () => `${await texts(phone)}` === `${all.slice(from, from + 50)}`);
  await shows(0);
  for (const [name, from] of [
    ["Next page", 50],
    ["Next page", 100],
    ["Previous page", 50],
  ]) {
    await press(phone, name);
    await shows(from);
  }
});

test("a moderator approves, pins, answers, bans, slows and locks, and every screen follows", async () => {
  const board = await createBoard(site.server, { approval: true });
  const [host, ann, bob] = [await site.openConsole(board), await site.open(board.id), await site.open(board.id)];
  const projector = await site.open(`${board.id}/present`, PROJECTOR);
  await ask(ann, "A fair question");
  await ask(bob, "Rude words");
  await ann.reload();
  await sees(ann, "Waiting for approval A fair question");
  await sees(host, "Waiting (2)");
  await assertAccessible(host);
  await press(row(host, "A fair question"), "Approve");
  await Promise.all([bob, projector].map((page) => sees(page, "A fair question")));
  await Promise.all([ann, projector].map((page) => assertHides(page, "Rude words")));
  await assertAccessible(projector);

  await pick(row(host, "Rude words"), "Ban and remove their posts");
  await confirm(host, "Ban and remove their posts");
  await sees(bob, "A moderator removed this post.");
  await eventually(() => button(bob, "Send").isDisabled());
  await press(host, "Banned");
  await press(host, "Lift the ban");
  await sees(host, "Nobody is banned");

  await press(host, "All");
  await pick(row(host, "A fair question"), "Pin");
  await sees(projector, "Pinned");
  await press(host, "Answered");
  await sees(projector, "No open questions");
  await press(host, "Settings");
  await host.getByLabel("Slow mode").selectOption("300");
  await press(host, "Close");
  await sees(ann, /Send in [45]:\d\d/);
  await press(host, "Lock");
  await sees(ann, "This board is locked.");
  await host.getByText("Export", { exact: true }).click();
  assert.match(await downloaded(host, () => press(host, "Spreadsheet (CSV)")), /removed,.*Rude words/);
});

test("the overlay shows a post only once a moderator has approved that very text", async () => {
  const board = await createBoard(site.server);
  const author = await site.server.voter();
  const post = await board.post(author, "Innocent");
  const [host, overlay] = [await site.openConsole(board), await site.open(`${board.id}/overlay`, PROJECTOR)];
  await sees(overlay, "once they are approved");
  await pick(row(host, "Innocent"), "Approve for the overlay");
  await sees(overlay, "Innocent");
  await board.change(author, post, { text: "Switched" });
  await sees(host, "Switched");
  await sees(overlay, "once they are approved");
});

test("a new board is listed on the home page with one switch, which turns off its approval queue", async () => {
  const host = await site.open("./", LAPTOP);
  await host.getByRole("button", { name: "New Q&A board" }).click();
  await fill(host, "Title", "Open floor");
  await host.getByLabel("Approve posts before they show").check();
  await host.getByRole("switch", { name: /on the home page/ }).check();
  await sees(host, "Not available on a public board.");
  await press(host, "Create");
  await host.waitForURL(/\/host/);
  await sees(await site.open("./"), /Open to everyone.*Open floor/);
});
