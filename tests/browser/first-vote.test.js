// What a phone shows and sends before its socket is up.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, sleep } from "../system/harness.js";
import { createRoom, question } from "../system/rooms.js";
import { assertHides, button, isChosen, openTab, PHONE, press, sees, useSite } from "./browser.js";
import { startFaultyLink } from "./network.js";

const site = useSite();

/** A device whose sockets wait for `connect`. */
async function deviceWithoutSocket(context) {
  const link = await startFaultyLink(context, site.server.port);
  return { link, connect: link.holdSockets(), device: await site.device({ ...PHONE, baseURL: link.url }) };
}

/** Changes the ballot over the socket. The log then shows whether the first was cast once, and by the same voter. */
async function assertCastOnce(phone, id) {
  await sees(phone, "Soup 1 vote 100% Salad 0 votes 0% Pie 0 votes 0% Counted");
  await press(phone, "Pie");
  await sees(phone, "Soup 0 votes 0% Salad 0 votes 0% Pie 1 vote 100% Counted");
  const { voters, size } = await site.tallyOf(id);
  assert.deepEqual({ voters, size }, { voters: 1, size: 2 });
}

test("a first ballot counts without a socket, as the voter that the socket then is", async (context) => {
  const { id } = await site.createPoll({ results: "afterVote" });
  const { device, connect } = await deviceWithoutSocket(context);
  const phone = await openTab(device, id);
  await press(phone, "Soup");
  await sees(phone, "Counted");
  connect();
  await sees(phone, "Soup 1 vote 100%");
  await press(phone, "Pie");
  await sees(phone, "Soup 0 votes 0% Salad 0 votes 0% Pie 1 vote 100% Counted");
});

test("people's text in the page stays text", async (context) => {
  const options = ["</script><b>bold", "<!--<script>", "a\u2028b\u2029c"];
  const { id } = await site.createPoll({ options });
  const phone = await openTab((await deviceWithoutSocket(context)).device, id);
  await button(phone, options[0]).waitFor();
  const shown = await phone.locator(".options .user-text").allTextContents();
  assert.deepEqual(shown, (await site.server.node(id)).fields.options);
});

test("what came with a room's page gives way to the live state", async (context) => {
  const room = await createRoom(site.server);
  const first = await room.add(question);
  await room.change({ current: first });
  const { device, connect } = await deviceWithoutSocket(context);
  const phone = await openTab(device, room.id);
  await sees(phone, question.title);
  await room.change({ current: await room.add({ ...question, title: "Milk?" }) });
  await site.server.ok("DELETE", `/api/polls/${first}`, undefined, room.hostKey);
  connect();
  await sees(phone, "Milk?");
  await assertHides(phone, question.title);
});

test("a ballot for options that have changed since the page was sent doesn't count", async (context) => {
  const { id, hostKey } = await site.createPoll();
  const { device, connect } = await deviceWithoutSocket(context);
  const phone = await openTab(device, id);
  await site.server.ok("PATCH", `/api/polls/${id}`, { options: ["Fish", "Rice"] }, hostKey);
  await Promise.all([phone.waitForResponse("**/votes"), press(phone, "Soup")]);
  connect();
  await sees(phone, /Fish 0 votes.*not counted/i);
  assert.equal((await site.tallyOf(id)).size, 0);
});

test("a returning voter gets their ballot from the server, and an early tap can't change a final one", async (context) => {
  const { id } = await site.createPoll({ changeable: false });
  const { link, device, connect } = await deviceWithoutSocket(context);
  const phone = await openTab(device, id);
  await press(phone, "Soup");
  await sees(phone, "Counted");
  await phone.evaluate(() => localStorage.removeItem("plenum:/:votes"));
  connect();
  const connectAgain = link.holdSockets();
  await phone.reload();
  await press(phone, "Pie");
  connectAgain();
  await sees(phone, "Soup 1 vote 100% Salad 0 votes 0% Pie 0 votes 0%");
  await isChosen(phone, "Soup");
});

test("two tabs that open together and both vote early are one voter", async (context) => {
  const { id } = await site.createPoll();
  const { device, connect } = await deviceWithoutSocket(context);
  const asking = [];
  await device.route("**/api/voters", (route) => asking.push(route));
  const tabs = await Promise.all([openTab(device, id), openTab(device, id)]);
  await eventually(() => asking.length === 2);
  for (const route of asking) await route.continue().then(() => route.request().response());
  await Promise.all([press(tabs[0], "Soup"), press(tabs[1], "Pie")]);
  connect();
  await eventually(async () => (await site.tallyOf(id)).size === 2);
  assert.equal((await site.tallyOf(id)).voters, 1);
});

const losses = {
  "is lost": (route) => route.abort(),
  "loses its answer": (route) => route.fetch().then(() => route.abort()),
  "counts and is never answered": (route) => route.fetch(),
};
for (const [fate, lose] of Object.entries(losses)) {
  for (const reloads of [false, true]) {
    test(`an early ballot that ${fate} counts once${reloads ? ", through a reload" : ""}`, async (context) => {
      const { id } = await site.createPoll();
      const { device, connect } = await deviceWithoutSocket(context);
      let isLost = false;
      await device.route("**/votes", (route) => lose(route).then(() => (isLost = true)), { times: 1 });
      const phone = await openTab(device, id);
      await press(phone, "Soup");
      await eventually(() => isLost);
      await sees(phone, "Sending…");
      if (reloads) await phone.reload().then(() => sees(phone, "Counted"));
      connect();
      await assertCastOnce(phone, id);
    });
  }
}

test("with no socket at all, slow answers, a lost ballot and a refusal each reach their end", async (context) => {
  const { id, hostKey } = await site.createPoll();
  const { device } = await deviceWithoutSocket(context);
  await device.route("**/api/voters", (route) => sleep(2300).then(() => route.continue()));
  await device.route("**/votes", (route) => route.abort(), { times: 1 });
  const phone = await openTab(device, id);
  await press(phone, "Soup");
  await sees(phone, "Counted");
  await site.server.ok("PATCH", `/api/polls/${id}`, { closed: true }, hostKey);
  await press(phone, "Pie");
  await sees(phone, "Your change didn't count. Voting had closed.");
  await eventually(async () => `${(await site.tallyOf(id)).counts}` === "1,0,0");
});

test("with no socket, a second tab and a reload show the ballot that the server has", async (context) => {
  const { id } = await site.createPoll();
  const { device } = await deviceWithoutSocket(context);
  const first = await openTab(device, id);
  await press(first, "Soup");
  await sees(first, "Counted");
  const second = await openTab(device, id);
  await isChosen(second, "Soup");
  await press(second, "Pie");
  await isChosen(first, "Pie");
});

test("Back doesn't bring back a question that the room has left", async (context) => {
  const room = await createRoom(site.server);
  await room.change({ current: await room.add(question) });
  const { device, connect } = await deviceWithoutSocket(context);
  const phone = await openTab(device, room.id);
  await sees(phone, question.title);
  await phone.goto("healthz");
  await room.change({ current: await room.add({ ...question, title: "Milk?" }) });
  await phone.goBack({ waitUntil: "networkidle" });
  await assertHides(phone, question.title);
  connect();
  await sees(phone, "Milk?");
});

test("a ballot that is repeated after a reload counts once where only the tab has storage", async (context) => {
  const { id } = await site.createPoll();
  const { device, connect } = await deviceWithoutSocket(context);
  await device.addInitScript(() => Object.defineProperty(window, "localStorage", { value: null }));
  await device.route("**/votes", (route) => route.fetch(), { times: 1 });
  const phone = await openTab(device, id);
  await press(phone, "Soup");
  await eventually(async () => (await site.tallyOf(id)).size === 1);
  await phone.reload();
  connect();
  await assertCastOnce(phone, id);
});

test("an early ballot that arrives very late doesn't undo a newer one", async (context) => {
  const { id } = await site.createPoll();
  const { device, connect } = await deviceWithoutSocket(context);
  const delayed = [];
  await device.route("**/votes", (route) => delayed.push(route));
  const phone = await openTab(device, id);
  await press(phone, "Soup");
  await eventually(() => delayed.length === 1);
  connect();
  await assertCastOnce(phone, id);
  assert.ok((await delayed[0].fetch()).ok());
  const token = await phone.evaluate(() => localStorage.getItem("plenum:/:token"));
  assert.deepEqual((await site.server.ok("GET", `/api/me/${id}`, undefined, token)).ballot.choice, [2]);
});

test("a ballot waits for the socket's token if the browser could get none before", async (context) => {
  const { id } = await site.createPoll();
  const { device, connect } = await deviceWithoutSocket(context);
  await device.route("**/api/voters", (route) => route.abort());
  const phone = await device.newPage();
  const events = [];
  const note = ({ payload }) => events.push(...(payload.match(/#setAuthToken|poll\/vote/) ?? []));
  phone.on("websocket", (socket) => socket.on("framesent", note).on("framereceived", note));
  await phone.goto(id);
  await press(phone, "Soup");
  connect();
  await assertCastOnce(phone, id);
  assert.equal(events[0], "#setAuthToken");
});

test("an early ballot counts once when the saved token is no good", async (context) => {
  const { id } = await site.createPoll();
  const { device, connect } = await deviceWithoutSocket(context);
  const phone = await openTab(device, "healthz");
  await phone.evaluate((token) => localStorage.setItem("plenum:/:token", token), `${await site.server.voter()}x`);
  await phone.goto(id);
  await Promise.all([phone.waitForResponse("**/votes"), press(phone, "Soup")]);
  connect();
  await assertCastOnce(phone, id);
});
