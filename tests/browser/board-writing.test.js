// What people write and vote on a board is never lost, and never shown as more than it is.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createBoard } from "../system/boards.js";
import { eventually } from "../system/harness.js";
import { createRoom } from "../system/rooms.js";
import { ASK, ask, lists, pick, row } from "./boards.js";
import { button, fill, isChosen, openTab, PHONE, press, PROJECTOR, sees, useSite } from "./browser.js";
import { startFaultyLink } from "./network.js";

const site = useSite();
const form = (page, label) => page.locator("form", { has: page.getByRole("textbox", { name: label }) });
const drafts = (page) => page.locator("textarea").evaluateAll((areas) => areas.map(({ value }) => value));

/** A phone with a post of its own, whose link then dies while it sends a question, a reply and an edit. */
async function sendOnDeadLink(context, board, direction) {
  const link = await startFaultyLink(context, site.server.port);
  const phone = await site.open(board.id, { ...PHONE, baseURL: link.url });
  await ask(phone, "Mine");
  await fill(phone, ASK, "A question");
  await press(phone, "Reply");
  await fill(phone, "Your reply", "A reply");
  link.lose(direction);
  link.refusing = true;
  for (const label of ["Your reply", ASK]) await press(form(phone, label), "Send");
  await pick(row(phone, "Mine"), "Edit");
  await phone.locator("textarea:focus").fill("An edit");
  await press(phone, "Save");
  async function reload() {
    await phone.goto("about:blank");
    link.refusing = false;
    await phone.goto(board.id);
  }
  return { phone, reload };
}

test("a question, a reply and an edit that are refused after a reload come back with the reason", async (context) => {
  const board = await createBoard(site.server);
  const { phone, reload } = await sendOnDeadLink(context, board, "requests");
  await board.set({ locked: true });
  await reload();
  await row(phone, "Mine").waitFor();
  assert.deepEqual(await drafts(phone), ["A question", "An edit", "A reply"]);
  await eventually(async () => (await phone.locator("form").getByRole("alert").count()) === 3);
  assert.match(await form(phone, ASK).innerText(), /locked/);
});

test("a question, a reply and an edit whose answers are lost take effect once, and leave no draft", async (context) => {
  const board = await createBoard(site.server);
  const { phone, reload } = await sendOnDeadLink(context, board, "answers");
  await reload();
  await Promise.all(["An edit Reply 1 reply", "A question"].map((text) => sees(phone, text)));
  await eventually(async () => `${await drafts(phone)}` === "");
  const { posts } = await site.server.ok("GET", `/api/boards/${board.id}/export.json`);
  assert.deepEqual(
    posts.map(({ text }) => text),
    ["An edit", "A reply", "A question"],
  );
});

test("an edit in progress lets the phone follow the host, and is there after a return and a reload", async () => {
  const room = await createRoom(site.server);
  await room.change({ current: await room.add({ type: "board", title: "Questions" }) });
  const poll = await room.add({ type: "poll", title: "Lunch?", options: ["Soup", "Pie"] });
  const phone = await site.open(room.id);
  await ask(phone, "Mine");
  await pick(row(phone, "Mine"), "Edit");
  await phone.locator("textarea").last().fill("Half an edit");
  await phone.locator("textarea").last().blur();
  await room.change({ current: poll });
  await press(phone, "Soup");
  await sees(phone, "Counted");
  await phone.reload();
  await press(phone, "Q&A");
  await press(phone, "Save");
  await lists(phone, "Half an edit");
});

test("a blank text is stopped in the form", async () => {
  const phone = await site.open((await createBoard(site.server)).id);
  for (const blank of [" \n ", "\u200b\u3000"]) {
    await fill(phone, ASK, blank);
    await press(phone, "Send");
    await sees(phone, "Write something first.");
  }
});

test("an author is warned that a new text loses its votes, its voters are told, and every screen marks it", async () => {
  const board = await createBoard(site.server);
  const [ann, bob] = [await site.open(board.id), await site.open(board.id)];
  const projector = await site.open(`${board.id}/present`, PROJECTOR);
  await ask(ann, "More cake?");
  await press(bob, "Vote up");
  await sees(projector, "1 More cake?");
  await pick(row(ann, "More cake?"), "Edit");
  await ann.locator("textarea").last().fill("Less pay?");
  await sees(ann, "it loses its 1 vote");
  await press(ann, "Save");
  await sees(projector, "0 Less pay? Anonymous edited");
  await sees(bob, "your vote no longer counts");
  await bob.reload();
  await sees(bob, "your vote no longer counts");
  assert.equal(await button(bob, "Vote up").getAttribute("aria-pressed"), "false");
  await press(bob, "Vote up");
  await sees(projector, "1 Less pay?");
});

test("a vote on a dead link is not counted for a text that has changed meanwhile", async (context) => {
  const board = await createBoard(site.server);
  const author = await site.server.voter();
  const post = await board.post(author, "More cake?");
  const link = await startFaultyLink(context, site.server.port);
  const phone = await site.open(board.id, { ...PHONE, baseURL: link.url });
  await sees(phone, "More cake?");
  link.lose("requests", "answers");
  await board.change(author, post, { text: "Less pay?" });
  await press(phone, "Vote up");
  await phone.evaluate(() => dispatchEvent(new Event("online")));
  await Promise.all([sees(phone, "Less pay?"), phone.locator(".toast.error").waitFor()]);
  assert.equal(await button(phone, "Vote up").getAttribute("aria-pressed"), "false");
  assert.equal((await board.page({})).posts[0].tally.up, 0);
});

test("a tab shows the vote that another tab has cast since its own", async () => {
  const board = await createBoard(site.server);
  await board.post(await site.server.voter(), "Cake?");
  const device = await site.device();
  const first = await openTab(device, board.id);
  await press(first, "Vote up");
  const second = await openTab(device, board.id);
  await isChosen(second, "Vote up");
  await press(second, "Vote down");
  await isChosen(first, "Vote down");
});
