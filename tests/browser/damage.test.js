// What the pages make of items that the server has set aside.
import assert from "node:assert/strict";
import { test } from "node:test";
import { changeStore, placesOf } from "../system/damage.js";
import { scratch } from "../system/fixtures.js";
import { eventually, sleep, startServer } from "../system/harness.js";
import { createRoom, hostedRoom, question } from "../system/rooms.js";
import {
  assertAccessible,
  assertHides,
  button,
  confirm,
  DWELL_MS,
  openTab,
  pickFromMenu,
  press,
  PROJECTOR,
  sees,
  useSite,
} from "./browser.js";

/** Each row that holds this is damaged. */
const MARK = "ZZZZ";
const DAMAGED = "This is damaged on the server";
const path = scratch();
const made = {};

async function makeItems(server) {
  const voter = await server.voter();
  const vote = (id, room) => server.ok("POST", `/api/polls/${id}/votes`, { choice: [0], room }, voter);
  const room = await createRoom(server);
  const first = await room.add({ ...question, title: "First", shown: true });
  const quiz = await room.add({ ...question, title: "Bad quiz", correct: [0], shown: true });
  const stub = await room.add({ ...question, title: MARK, shown: true });
  const board = await room.add({ type: "board", title: "Bad board" });
  const last = await room.add({ ...question, title: "Last" });
  await server.ok("POST", `/api/boards/${board}/posts`, { text: MARK }, room.hostKey);
  await room.change({ current: quiz });

  const stubRoom = await createRoom(server);
  await stubRoom.add({ ...question, title: "Earlier", shown: true });
  await stubRoom.change({ current: await stubRoom.add({ ...question, title: MARK }) });
  await stubRoom.add({ ...question, title: "Later" });

  const badRoom = await createRoom(server);
  await badRoom.change({ current: await badRoom.add(question) });
  await badRoom.add(question);
  await badRoom.call("PUT", "/nickname", { nickname: MARK }, voter);

  const lonePoll = await server.ok("POST", "/api/polls", { title: "Lone poll", options: ["A", "B"] });
  const loneBoard = await server.ok("POST", "/api/boards", { title: "Lone board" });
  await server.ok("POST", `/api/boards/${loneBoard.id}/posts`, { text: MARK }, loneBoard.hostKey);
  const loneStub = await server.ok("POST", "/api/boards", { title: MARK });
  Object.assign(made, { room, first, quiz, stub, last, stubRoom, badRoom, lonePoll, loneBoard, loneStub });
  return [await vote(quiz, room.id), await vote(lonePoll.id)];
}

const site = useSite(async () => {
  const data = path("damaged");
  const server = await startServer({ data });
  const receipts = await makeItems(server).finally(() => server.stop());
  changeStore(data, (bytes) => {
    for (const { voter } of receipts) placesOf(bytes, voter).forEach((at) => (bytes[at + 12] ^= 1));
    for (let at = -1; (at = bytes.indexOf(MARK, at + 1)) >= 0;) bytes[at] ^= 1;
  });
  return { data };
});

const reaches = (room, item) => eventually(async () => (await room.node()).current === item);
const agendaEntry = (host, name) => host.getByRole("navigation", { name: "Agenda" }).getByRole("button", { name });

test("the steps pass over damaged items, which the agenda marks and doesn't offer to show", async () => {
  const room = hostedRoom(site.server, made.room);
  const host = await site.openConsole(room);
  await sees(host, /Bad quiz Live Damaged.*Title lost Damaged.*Bad board Damaged/i);
  await sees(host, DAMAGED);
  assert.equal(await button(host, "Run again").count(), 0);
  await agendaEntry(host, /^Bad board/).click();
  await host.getByRole("heading", { name: "Bad board" }).waitFor();
  assert.equal(await host.getByRole("button", { name: /Show now|Open on phones/ }).count(), 0);
  await assertAccessible(host);

  const projector = await openTab(host.context(), `${room.id}/present`);
  await sees(projector, DAMAGED);
  await projector.keyboard.press("ArrowRight");
  await reaches(room, made.last);
  await host.getByRole("heading", { name: "Last" }).waitFor();
  await press(host, "Previous");
  await reaches(room, made.first);
  await host.getByRole("heading", { name: "First" }).waitFor();
  await sleep(DWELL_MS);
  await press(host, "Next");
  await reaches(room, made.last);
});

test("an item that lost its own row is called damaged, keeps phones in the room, and can be deleted", async () => {
  const room = hostedRoom(site.server, made.stubRoom);
  const phone = await site.open(room.id);
  await sees(phone, DAMAGED);
  await sees(phone, "Earlier polls");
  await assertHides(phone, "Go to the home page");
  await sees(await site.open(`${room.id}/present`, PROJECTOR), DAMAGED);
  await sees(await site.open(made.loneStub.id), DAMAGED);

  const host = await site.openConsole(room);
  await host.getByRole("heading", { name: "Title lost" }).waitFor();
  await press(host, "Next");
  await sees(phone, "Later");
  await host.getByRole("heading", { name: "Later" }).waitFor();
  await agendaEntry(host, /^Title lost/).click();
  await pickFromMenu(host, "More for Title lost", "Delete");
  await confirm(host, "Delete");
  await agendaEntry(host, /^Title lost/).waitFor({ state: "detached" });
  assert.equal((await room.node()).items.length, 2);
});

test("a damaged room says so on every screen, and its code and its poll still work", async () => {
  const { id, code } = made.badRoom;
  const phone = await site.open(`j/${code}`);
  const host = await site.openConsole(made.badRoom);
  const projector = await site.open(`${id}/present`, PROJECTOR);
  await press(phone, "Tea");
  await sees(phone, "Counted");
  for (const page of [phone, host, projector]) {
    await sees(page, "1 voter");
    await sees(page, "This room is damaged");
  }
  assert.ok(await button(host, "Next").isDisabled());
  await press(host, "Close voting");
  await sees(phone, "Voting has closed.");
  await projector.keyboard.press("j");
  await sees(projector, /Join at.*This room is damaged/);
});

test("a lone damaged poll or board invites nobody", async () => {
  for (const item of [made.lonePoll, made.loneBoard]) {
    const host = await site.openConsole(item);
    await sees(host, DAMAGED);
    await press(host, "Share");
    await sees(host, "Stream overlay");
    await assertHides(host, "Link for the audience");
    for (const view of ["present", "overlay"]) {
      const screen = await site.open(`${item.id}/${view}`, PROJECTOR);
      await sees(screen, DAMAGED);
      await assertHides(screen, "Join at");
      await assertHides(screen, "QR code");
    }
  }
});
