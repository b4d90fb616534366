// What is left on the pages after a host has erased a post or a nickname.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../system/harness.js";
import { createRoom, question } from "../system/rooms.js";
import { ask, pick, row } from "./boards.js";
import { assertHides, confirm, fill, openTab, press, sees, useSite } from "./browser.js";

const site = useSite();

async function boardWithPost() {
  const board = await site.server.ok("POST", "/api/boards", { title: "Ask" });
  const phone = await site.open(board.id);
  await nameField(phone).fill("Mallory");
  await ask(phone, "A secret");
  const moderate = (method, below, body) =>
    site.server.ok(method, `/api/posts/${board.id}-1${below}`, body, board.hostKey);
  return { board, phone, moderate };
}

const nameField = (page) => page.getByPlaceholder(/name/i).first();

/** Waits until neither the page, nor its fields, nor the browser's storage holds any of these. */
const forgets = (page, ...words) =>
  eventually(async () => {
    const held = await page.evaluate(() => {
      const values = [...document.querySelectorAll("input, textarea")].map((field) => field.value);
      return JSON.stringify([document.body.innerHTML, values, { ...sessionStorage }, { ...localStorage }]);
    });
    for (const word of words) assert.ok(!held.includes(word), `${word} is still there`);
    return true;
  });

test("an erasure takes the text and the name out of its author's forms and storage, in every tab", async () => {
  const { board, phone, moderate } = await boardWithPost();
  const otherTab = await openTab(phone.context(), board.id);
  await otherTab.locator("textarea").fill("Half a thought");
  await pick(row(phone, "A secret"), "Edit");
  await moderate("POST", "/erase");
  for (const page of [phone, otherTab]) await forgets(page, "A secret", "Mallory");
  assert.equal(await otherTab.locator("textarea").inputValue(), "Half a thought");
});

test("an author who was away during an erasure forgets the post on return", async () => {
  const { board, phone, moderate } = await boardWithPost();
  await pick(row(phone, "A secret"), "Edit");
  await phone.goto("./");
  await moderate("POST", "/erase");
  await phone.goto(board.id);
  await nameField(phone).waitFor();
  await forgets(phone, "A secret", "Mallory");
});

test("an author who deletes their own post keeps their name", async () => {
  const { phone } = await boardWithPost();
  await pick(row(phone, "A secret"), "Delete");
  await confirm(phone, "Delete");
  await forgets(phone, "A secret");
  await phone.reload();
  await sees(phone, "No posts yet");
  assert.equal(await nameField(phone).inputValue(), "Mallory");
});

test("an open list of bans drops an erased name, and the name of a lifted ban", async () => {
  for (const lifts of [false, true]) {
    const { board, moderate } = await boardWithPost();
    await moderate("PUT", "/ban", { banned: true });
    const host = await site.openConsole(board);
    await host.getByText("Banned", { exact: true }).click();
    await sees(host, /Mallory \S+ Lift/);
    if (lifts) await host.getByRole("button", { name: /^Lift/ }).click();
    await moderate("POST", "/erase");
    await forgets(host, "Mallory");
  }
});

test("a player whose nickname was hidden or erased is told that the next one waits", async () => {
  const room = await createRoom(site.server);
  await room.change({ current: await room.add({ ...question, correct: [0] }) });
  for (const ruling of ["hide", "erase"]) {
    const phone = await site.open(room.id);
    async function playAs(nickname) {
      await fill(phone, "Your nickname for the leaderboard", nickname);
      await press(phone, "Save");
      await sees(phone, `Playing as ${nickname}`);
    }
    await playAs(`Rude ${ruling}`);
    await assertHides(phone, "once the host has approved");
    await room.call("POST", "/nicknames", { [ruling]: [`Rude ${ruling}`] });
    if (ruling === "hide") await press(phone, "Change");
    await playAs(`Polite ${ruling}`);
    await sees(phone, "Others see it once the host has approved it.");
    await phone.reload();
    await sees(phone, "Others see it once the host has approved it.");
  }
});
