// Control goes where the host sends it, and nowhere else.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../system/harness.js";
import { refused } from "../system/refusals.js";
import { createRoom } from "../system/rooms.js";
import { assertHides, button, confirm, fill, openTab, pickFromMenu, press, sees, useSite } from "./browser.js";
import { startFaultyLink } from "./network.js";

const site = useSite();
const linkTo = ({ id }, key) => `${id}/host#key=${key}`;
const moderatorKey = (room) => room.call("POST", "/keys", { role: "moderator" });

test("after Forget, neither Back nor another tab has the console", async () => {
  const room = await createRoom(site.server);
  const host = await site.openConsole(room);
  await sees(host, "Join screen");
  const other = await openTab(host.context(), `${room.id}/host`);
  await sees(other, "Join screen");
  await host.goto("./");
  await press(host, "Forget Lecture");
  await confirm(host, "Forget");
  await host.goBack();
  for (const page of [host, other]) await sees(page, "Open the host link on this device");
  assert.ok(!(await host.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).includes(room.hostKey));
});

test("a poll, a board and a canvas outside a room can each replace their key", async () => {
  for (const collection of ["polls", "boards", "canvases"]) {
    const body = { title: "Alone", ...(collection === "polls" && { options: ["A", "B"] }) };
    const item = await site.server.ok("POST", `/api/${collection}`, body);
    const host = await site.openConsole(item);
    await pickFromMenu(host, "More", "Replace my host key");
    await Promise.all([host.waitForEvent("load"), confirm(host, "Replace my host key")]);
    await sees(host, "Link for the audience");
    await refused(site.server.ok("PATCH", `/api/${collection}/${item.id}`, {}, item.hostKey), "Forbidden");
  }
});

test("a revoked moderator is told so, and their new link replaces the dead one", async () => {
  const room = await createRoom(site.server);
  const { key, serial } = await moderatorKey(room);
  const moderator = await site.openConsole({ id: room.id, hostKey: key });
  await sees(moderator, "Moderator");
  await room.call("POST", "/keys/revoke", { serial });
  await sees(moderator, "This link no longer gives control");
  await moderator.goto("./");
  await sees(moderator, "Needs a new link");
  await moderator.goto(linkTo(room, (await moderatorKey(room)).key));
  await sees(moderator, "Moderator");
  await moderator.goto("./");
  await moderator.getByRole("link", { name: "Lecture" }).click();
  await sees(moderator, "Moderator");
});

test("a host who tries a moderator's link is the host again afterwards, and a deleted room leaves their list", async () => {
  const room = await createRoom(site.server);
  const host = await site.openConsole(room);
  await sees(host, "Add to the room");
  await host.goto(linkTo(room, (await moderatorKey(room)).key));
  await sees(host, "Moderator");
  await host.goto("./");
  await host.getByRole("link", { name: "Lecture" }).click();
  await sees(host, "Add to the room");
  await room.call("DELETE", "");
  await host.goto("./");
  await sees(host, "Create a room");
  await eventually(async () => (await host.getByRole("link", { name: "Lecture" }).count()) === 0);
});

test("slips can be printed again later, without the revoked ones, and a refusal to revoke is in words", async () => {
  const poll = await site.createPoll({ voting: "invite" });
  const { invites } = await site.server.ok("POST", `/api/polls/${poll.id}/invites`, { count: 4 }, poll.hostKey);
  const host = await site.openConsole(poll);
  for (const outcome of ["1 code revoked", "already been used or revoked"]) {
    await fill(host, "A code to revoke", invites[2]);
    await press(host, "Revoke");
    await sees(host, outcome);
  }
  await host.evaluate(() => (window.print = () => {}));
  await fill(host, "Print from number", "2");
  await press(host, "Print slips");
  assert.deepEqual(
    await eventually(async () => (await host.locator(".slip code").allTextContents()).join()),
    `${invites[1]},${invites[3]}`,
  );
});

test("any nickname can be hidden, and restored", async () => {
  const room = await createRoom(site.server);
  await room.call("PUT", "/nickname", { nickname: "Unranked" }, await site.server.voter());
  await room.call("POST", "/nicknames", { approve: ["Unranked"] });
  await room.change({ screen: "leaderboard" });
  const host = await site.openConsole(room);
  await host.getByText("All nicknames (1)").click();
  for (const name of ["Hide Unranked", "Restore Unranked"]) await press(host, name);
  await button(host, "Hide Unranked").waitFor();
  assert.equal((await room.call("GET", "/nicknames")).players[0].state, "approved");
});

test("a new key whose answer was lost arrives after a reload, and is never in an address", async (context) => {
  const link = await startFaultyLink(context, site.server.port);
  const poll = await site.createPoll();
  const host = await site.openConsole(poll, { baseURL: link.url });
  await sees(host, "Close voting");
  const addresses = [];
  host.on("framenavigated", (frame) => addresses.push(frame.url()));
  await pickFromMenu(host, "More", "Replace my host key");
  link.lose("answers");
  await host
    .getByRole("dialog")
    .getByRole("button", { name: /^Replace/ })
    .click();
  const isRefused = () =>
    site.server.ok("PATCH", `/api/polls/${poll.id}`, { title: "Old" }, poll.hostKey).then(
      () => false,
      () => true,
    );
  await eventually(isRefused);
  await host.reload();
  await press(host, "Close voting");
  await sees(host, "Reopen");
  assert.ok(addresses.every((address) => !address.includes("key=")));
});

test("a nickname that another moderator approves leaves a gap under the pointer", async () => {
  const room = await createRoom(site.server, { approval: true });
  await room.change({ screen: "leaderboard" });
  const host = await site.openConsole(room);
  for (const nickname of ["Anna", "Rude"]) {
    await room.call("PUT", "/nickname", { nickname }, await site.server.voter());
    await sees(host, nickname);
  }
  await button(host, "Approve Anna").hover();
  const place = await button(host, "Approve Rude").boundingBox();
  await room.call("POST", "/nicknames", { approve: ["Anna"] });
  await button(host, "Approve Anna").waitFor({ state: "hidden" });
  assert.deepEqual(await button(host, "Approve Rude").boundingBox(), place);
});

test("a host erases a post and a hidden nickname, which a moderator is not offered", async () => {
  const room = await createRoom(site.server);
  const board = await room.add({ type: "board", title: "Ask" });
  const voter = await site.server.voter();
  await site.server.ok("PATCH", room.path, { current: board }, room.hostKey);
  await site.server.ok("POST", `/api/boards/${board}/posts`, { text: "My number is 555" }, voter);
  await room.call("PUT", "/nickname", { nickname: "Rude" }, voter);
  await room.call("POST", "/nicknames", { hide: ["Rude"] });
  const moderator = await site.openConsole({ id: room.id, hostKey: (await moderatorKey(room)).key });
  await moderator.getByRole("button", { name: /^Ask/ }).click();
  await moderator.getByLabel("More actions").click();
  await sees(moderator, "Ban the author");
  await assertHides(moderator, "Erase for good");

  const host = await site.openConsole(room);
  await pickFromMenu(host, "More actions", "Erase for good");
  await confirm(host, "Erase for good");
  await eventually(async () => (await site.server.node(`${board}-1`, room.hostKey)).fields.status === "deleted");
  await room.change({ screen: "leaderboard" });
  await host.getByText("All nicknames").click();
  await press(host, "Erase Rude");
  await confirm(host, "Erase");
  await eventually(async () => (await room.call("GET", "/nicknames")).players.length === 0);
});
