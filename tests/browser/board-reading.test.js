// A board's lists show the present, keep the reader's place, and fit the screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createBoard } from "../system/boards.js";
import { eventually, put } from "../system/harness.js";
import { createRoom } from "../system/rooms.js";
import { ask, lists, pick, row, texts } from "./boards.js";
import {
  assertAccessible,
  assertHides,
  button,
  fill,
  LAPTOP,
  PHONE,
  press,
  PROJECTOR,
  sees,
  useSite,
} from "./browser.js";

const site = useSite();
const UPDATE = "Update the list";

/** A board with posts by one voter, whose ids are `board.posts`. */
async function boardWith(postTexts, settings) {
  const board = await createBoard(site.server, settings);
  const voter = await site.server.voter();
  const socket = await site.server.connect({ token: voter });
  const add = async (text) => (await put(socket, "POST", `/api/boards/${board.id}/posts`, { text })).id;
  return { ...board, voter, posts: await Promise.all(postTexts.map(add)) };
}

test("an asker's posts are on top only while they wait for approval, also after an edit", async () => {
  const board = await boardWith(["Popular"], { approval: true });
  await board.rule(board.posts[0], { approved: true });
  await board.vote(board.voter, board.posts[0], 1);
  const phone = await site.open(board.id);
  const sortBy = (sort) => phone.getByLabel("Sort by").selectOption(sort);
  await ask(phone, "Mine");
  await sortBy("best");
  await lists(phone, "Mine", "Popular");
  await board.rule(`${board.id}-2`, { approved: true });
  await sees(phone, "2 posts");
  await sortBy("top");
  await lists(phone, "Popular", "Mine");

  await phone.reload();
  await pick(row(phone, "Mine"), "Edit");
  await phone.locator("textarea").last().fill("Mine, edited");
  await press(phone, "Save");
  await press(phone, UPDATE);
  await lists(phone, "Mine, edited", "Popular");
});

test("pages show each post once, though votes overturn the order and the indexer restarts", async () => {
  const all = Array.from({ length: 205 }, (_, index) => `Post ${index}`);
  const board = await boardWith(all);
  const voteOn = (posts, value) => Promise.all(posts.map((post) => board.vote(board.voter, post, value)));
  await eventually(async () => (await site.server.node(`${board.id}/top`)).fields.more);
  const phone = await site.open(board.id);
  await lists(phone, ...all.slice(0, 50));
  await voteOn(board.posts.slice(49, 50), 1);
  await voteOn(board.posts.slice(0, 5), -1);
  await lists(phone, ...all.slice(0, 55));
  await press(phone, "Next page");
  await lists(phone, ...all.slice(55, 105));
  await voteOn(board.posts.slice(200), 1);
  await voteOn(board.posts.slice(60, 65), -1);
  await press(phone, "Next page");
  await lists(phone, ...all.slice(105, 155));
  await site.server.kill("indexer");
  await press(phone, "Next page");
  await eventually(async () => `${(await texts(phone)).sort()}` === `${all.slice(155)}`);
  assert.equal(await button(phone, "Next page").count(), 0);
  await press(phone, "Previous page");
  await lists(phone, ...all.slice(105, 155));
});

test("a pin moves no row until the list is updated, which also sorts open replies", async () => {
  const board = await boardWith(["One", "Two"]);
  const replies = [];
  for (const text of ["Dull", "Sharp"]) replies.push(await board.post(board.voter, text, { parent: board.posts[0] }));
  const phone = await site.open(board.id);
  await press(phone, "2 replies");
  await lists(phone, "One", "Dull", "Sharp", "Two");
  await board.vote(board.voter, replies[1], 1);
  await press(phone, UPDATE);
  await lists(phone, "One", "Sharp", "Dull", "Two");
  await board.rule(board.posts[1], { pinned: true });
  await sees(phone, "Pinned");
  assert.deepEqual(await texts(phone), ["One", "Sharp", "Dull", "Two"]);
  await press(phone, UPDATE);
  await lists(phone, "Two", "One", "Sharp", "Dull");
});

test("a reply in progress is not covered, and stays though its post is removed and the sort changes", async () => {
  const board = await boardWith(["One", "Two"]);
  const phone = await site.open(board.id);
  await press(row(phone, "Two"), "Reply");
  await fill(phone, "Your reply", "Half a reply");
  await Promise.all(board.posts.map((post) => board.rule(post, { removed: true })));
  await phone.getByText(UPDATE).waitFor({ state: "attached" });
  assert.equal(await button(phone, UPDATE).isVisible(), false);
  await phone.getByLabel("Sort by").selectOption("new");
  await lists(phone, "A moderator removed this post.");
  assert.equal(await phone.getByLabel("Your reply").inputValue(), "Half a reply");
});

test("a board keeps its sort, order and open replies while the host shows another item", async () => {
  const room = await createRoom(site.server);
  const id = await room.add({ type: "board", title: "Questions" });
  const poll = await room.add({ type: "poll", title: "Lunch?", options: ["Soup", "Pie"] });
  await room.change({ current: id });
  const voter = await site.server.voter();
  const post = (text, parent) => site.server.ok("POST", `/api/boards/${id}/posts`, { text, parent }, voter);
  await post("Reply", (await post("One")).id);
  const [phone, host] = [await site.open(room.id), await site.openConsole(room)];
  await phone.getByLabel("Sort by").selectOption("new");
  await press(phone, "1 reply");
  await press(host, "Unanswered");
  await room.change({ current: poll });
  await Promise.all([phone, host].map((page) => sees(page, "Soup")));
  await post("Two");
  await room.change({ current: id });
  await lists(phone, "One", "Reply", "Two");
  assert.equal(await phone.getByLabel("Sort by").inputValue(), "new");
  await lists(host, "One", "Two");
  assert.equal(await button(host, "Unanswered").getAttribute("aria-pressed"), "true");
});

for (const [deviceName, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`after Approve, Remove or Restore on a ${deviceName}, no other ruling is under the pointer`, async () => {
    const board = await boardWith(["Question"], { approval: true });
    const host = await site.openConsole(board, device);
    for (const [name, badge] of [
      ["Approve", "Approved"],
      ["Remove", "Removed"],
      ["Restore", "Waiting for approval"],
    ]) {
      const { x, y, width, height } = await button(host, name).boundingBox();
      const point = [x + width / 2, y + height / 2];
      await host.mouse.click(...point);
      await sees(host, `${badge} Question`);
      const under = await host.evaluate((at) => {
        const control = document.elementFromPoint(...at).closest("button");
        return [control?.textContent, control?.disabled];
      }, point);
      assert.deepEqual(under, [name, true]);
    }
  });
}

test("a ban and its lifting show at once, to the author and to other moderators", async () => {
  const board = await createBoard(site.server);
  const [phone, host] = [await site.open(board.id), await site.openConsole(board)];
  await fill(phone, "Your name (optional)", "Bob");
  await ask(phone, "Spam");
  await press(host, "Banned");
  await sees(host, "Nobody is banned");
  await board.ban(`${board.id}-1`, { banned: true });
  await sees(host, /Bob.*Lift the ban/);
  await sees(phone, "A moderator has banned you");
  await board.ban(`${board.id}-1`, { banned: false });
  await sees(host, "Ban lifted");
  await ask(phone, "Sorry");
});

test("line breaks are kept on every screen, and no post is taller than a phone's", async () => {
  const board = await boardWith(["First\nSecond", `Top${"\n".repeat(2000)}Bottom`, "x\n".repeat(2000)]);
  await board.rule(board.posts[0], { approved: true });
  for (const view of ["present", "overlay"]) {
    const screen = await site.open(`${board.id}/${view}`, PROJECTOR);
    assert.equal(await screen.getByText("First Second").innerText(), "First\nSecond");
  }
  const phone = await site.open(board.id);
  await sees(phone, /First.*Bottom.*x x/);
  const tallest = () => phone.locator(".post").evaluateAll((rows) => Math.max(...rows.map((li) => li.offsetHeight)));
  const folded = await tallest();
  assert.ok(folded < 400, `${folded}`);
  await press(phone, "Show all");
  await sees(phone, "Show less");
  assert.ok((await tallest()) > folded && (await tallest()) < 800);
  await assertAccessible(phone);
});

test("a pinned reply shows with its question, which on the overlay must be approved too", async () => {
  const board = await boardWith(["Why so?"]);
  await board.rule(await board.post(board.hostKey, "Because.", { parent: board.posts[0] }), { pinned: true });
  await sees(await site.open(`${board.id}/present`, PROJECTOR), "In reply to Why so? Because.");
  const overlay = await site.open(`${board.id}/overlay`, PROJECTOR);
  await sees(overlay, "In reply to a post that isn't shown Because.");
  await assertHides(overlay, "Why so?");
  await board.rule(board.posts[0], { approved: true });
  await sees(overlay, "In reply to Why so? Because.");
});
