// Running a room with a clicker, and how phones follow.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, sleep } from "../system/harness.js";
import { createRoom, question } from "../system/rooms.js";
import {
  assertHides,
  button,
  confirm,
  DWELL_MS,
  fill,
  isChosen,
  LAPTOP,
  openTab,
  pickFromMenu,
  press,
  sees,
  useSite,
} from "./browser.js";
import { startFaultyLink } from "./network.js";

const site = useSite();
const quiz = { ...question, title: "Quiz", correct: [1], timerSeconds: 600 };
const titled = (title) => ({ ...question, title });
const fieldsOf = async (room, id) => (await site.server.node(id, room.hostKey)).fields;

/** A room with these items, its console and its projector. */
async function present(items, options) {
  const room = await createRoom(site.server);
  const ids = [];
  for (const item of items) ids.push(await room.add(item));
  const host = await site.openConsole(room, options);
  await sees(host, "Start");
  const projector = await openTab(host.context(), `${room.id}/present`);
  await sees(projector, "Join at");
  const key = (name) => projector.keyboard.press(name);
  const showing = async (id, title) => {
    await room.change({ current: id });
    await Promise.all(
      [host, projector].map((page) => page.getByRole("heading", { name: title, exact: true }).waitFor()),
    );
  };
  return { room, ids, host, projector, key, showing };
}

test("a double press opens a quiz and does not close it", async () => {
  const { room, ids, projector, key } = await present([quiz]);
  await key("PageDown");
  await sees(projector, "0 voters");
  await key("PageDown");
  await sees(projector, "Press again");
  assert.equal((await fieldsOf(room, ids[0])).closed, false);
  await sleep(DWELL_MS);
  await key("PageDown");
  await sees(projector, "Correct");
});

test("presses made on a dead link do nothing when it is back", async (context) => {
  const link = await startFaultyLink(context, site.server.port);
  const { room, host, projector, key } = await present(["One", "Two", "Three"].map(titled), { baseURL: link.url });
  link.lose("requests", "answers");
  for (let count = 0; count < 3; count++) await key("PageDown");
  await sees(projector, "can't be reached");
  await room.change({ title: "Back again" });
  await sees(host, "Back again");
  assert.equal((await room.node()).current, undefined);
});

test("going back passes a skipped quiz by, and Next behind a blank screen only brings the picture back", async () => {
  const { room, ids, host, projector, key, showing } = await present([titled("One"), quiz, titled("Three")]);
  await host.getByRole("button", { name: /^Quiz Not shown/ }).click();
  await sees(host, "Enter a ballot");
  assert.equal(await button(host, "Close voting").count(), 0);
  await showing(ids[0], "One");
  await showing(ids[2], "Three");
  await key("PageUp");
  await projector.getByRole("heading", { name: "One" }).waitFor();
  await room.change({ blank: true });
  await sees(projector, "The screen is blank");
  await key("PageDown");
  await projector.getByRole("heading", { name: "One" }).waitFor();
  assert.equal((await fieldsOf(room, ids[1])).startedAt, undefined);
});

test("Next goes on from a deleted item, also by Space after a click, and keys work on a Russian layout", async () => {
  const { room, ids, host, projector, key, showing } = await present(["One", "Two", "Three"].map(titled));
  await showing(ids[1], "Two");
  await site.server.ok("DELETE", `/api/polls/${ids[1]}`, undefined, room.hostKey);
  await Promise.all([sees(projector, "Lecture Join at"), sees(host, "Next")]);
  await projector.mouse.move(600, 400);
  await press(projector, "Light or dark (T)");
  await key("Space");
  await projector.getByRole("heading", { name: "Three" }).waitFor();
  await eventually(async () => {
    await projector.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { key: "и", code: "KeyB" })));
    await sleep(300);
    return (await room.node()).blank;
  });
});

test("on a lone poll's projector, Space closes and reveals", async () => {
  const poll = await site.createPoll({ results: "afterClose" });
  const host = await site.openConsole(poll);
  await sees(host, "Close voting");
  const projector = await openTab(host.context(), `${poll.id}/present`);
  await sees(projector, "Results appear when voting closes");
  await projector.keyboard.press("Space");
  await sees(projector, "Soup 0 votes");
});

test("showing and hiding results changes neither this poll's policy nor its next round's", async () => {
  const { room, ids, host, projector, showing } = await present([
    { ...titled("One"), results: "hidden" },
    { ...titled("Two"), results: "afterClose" },
  ]);
  await showing(ids[1], "Two");
  for (const name of ["Show results", "Hide results", "Close voting"]) await press(host, name);
  await sees(projector, "Tea 0 votes");
  await showing(ids[0], "One");
  await press(host, "Show results");
  await sees(projector, "Tea 0 votes");
  await button(host, "Run again").dblclick();
  await sees(projector, /Round 2 Tea Coffee Water 0 voters · The host is keeping.*Round 1/);
  assert.equal((await room.node()).items.length, 3);
});

test("a quiz that was previewed and hidden says so, and opens afresh", async () => {
  const { room, ids, host, showing } = await present([quiz, titled("Two")]);
  await showing(ids[0], "Quiz");
  await showing(ids[1], "Two");
  await host.getByRole("button", { name: /^Quiz Open/ }).click();
  await pickFromMenu(host, "More for Quiz", "Hide from phones");
  await sees(host, "Quiz Hidden from phones");
  assert.equal((await fieldsOf(room, ids[0])).closesAt, undefined);
});

test("a phone is asked for a nickname before the first quiz, and hears of one that starts while it types", async () => {
  const room = await createRoom(site.server);
  const id = await room.add(quiz);
  await room.add({ type: "board", title: "Ask away", shown: true });
  const phone = await site.open(room.id);
  await sees(phone, /You're in!.*Your nickname/);
  await press(phone, "Q&A");
  await fill(phone, "Your question or comment", "Is this on the");
  await room.change({ current: id });
  await sees(phone, /A quiz has started. \d+:\d\d left/);
  await press(phone, "Go to it");
  await press(phone, "Coffee");
  await sees(phone, "Counted");
});

test("a change of item keeps the reader's place on a board, and their unsent ranking", async () => {
  const room = await createRoom(site.server);
  const ranking = await room.add({ ...question, kind: "ranked" });
  const board = await room.add({ type: "board", title: "Ask away" });
  for (let number = 0; number < 20; number++)
    await site.server.ok("POST", `/api/boards/${board}/posts`, { text: `Question ${number}` }, room.hostKey);
  await room.change({ current: ranking });
  const phone = await site.open(room.id, LAPTOP);
  await press(phone, "Water");
  await room.change({ current: board });
  await sees(phone, "Question 19");
  await phone.evaluate(() => scrollTo(0, 700));
  await room.change({ current: ranking });
  await isChosen(phone, /Water/);
  await room.change({ current: board });
  await eventually(() => phone.evaluate(() => scrollY === 700));
});

test("a tap aimed at the last item is not an answer to the next", async () => {
  const room = await createRoom(site.server);
  const [first, second] = [await room.add(titled("One")), await room.add(quiz)];
  await room.change({ current: first });
  const phone = await site.open(room.id);
  await sees(phone, "Coffee");
  const hit = phone.evaluate(
    () =>
      new Promise((resolve) =>
        new MutationObserver(() => {
          const option = [...document.querySelectorAll("button")].find((any) => any.textContent.includes("Coffee"));
          if (document.querySelector("h1")?.textContent !== "Quiz" || !option) return;
          const { x, y } = option.getBoundingClientRect();
          resolve(option.contains(document.elementFromPoint(x + 20, y + 20)));
        }).observe(document.body, { childList: true, subtree: true }),
      ),
  );
  await room.change({ current: second });
  assert.equal(await hit, false);
  await press(phone, "Coffee");
  await sees(phone, "Counted");
});

test("a projector keeps results back although its browser has voted", async () => {
  const { room, ids, host, projector, showing } = await present([{ ...titled("One"), results: "afterVote" }]);
  await showing(ids[0], "One");
  const audience = await openTab(host.context(), room.id);
  await press(audience, "Tea");
  await sees(audience, "100%");
  await projector.reload();
  await sees(projector, "1 voter");
  await assertHides(projector, "100%");
});

test("Next retraces a step back, and R does nothing behind a blank screen", async () => {
  const { room, ids, projector, key, showing } = await present([quiz, { ...quiz, title: "Two" }]);
  await showing(ids[1], "Two");
  await room.change({ blank: true });
  await sees(projector, "The screen is blank");
  await key("r");
  await sleep(DWELL_MS);
  await key("b");
  await sees(projector, "0 voters");
  assert.equal((await fieldsOf(room, ids[1])).closed, false);
  await sleep(DWELL_MS);
  await key("PageUp");
  await sees(projector, "Lecture Join at");
  await sleep(DWELL_MS);
  await key("PageDown");
  await projector.getByRole("heading", { name: "Two" }).waitFor();
  assert.equal((await fieldsOf(room, ids[0])).startedAt, undefined);
});

test("running an answered quiz again asks first, and a reworded round shows both questions", async () => {
  const { room, ids, host, projector, showing } = await present([quiz]);
  await showing(ids[0], "Quiz");
  await site.server.ok("POST", `/api/polls/${ids[0]}/votes`, { choice: [1], room: room.id }, await site.server.voter());
  await sees(host, "1 voter");
  await press(host, "Run again");
  await sees(host, "leave the leaderboard");
  await confirm(host, "Run again");
  await sees(projector, "Round 2");
  await eventually(() => button(host, "Run again").isDisabled());
  await room.edit((await room.node()).current, { title: "Another" });
  await sees(projector, /Another Round 2.*Round 1 Quiz/);
});
