import assert from "node:assert/strict";
import { test } from "node:test";
import { serverFor } from "../system/fixtures.js";
import { eventually, freePort } from "../system/harness.js";
import { createRoom } from "../system/rooms.js";
import { button, isChosen, jumpClock, openTab, PHONE, press, scan, sees, useSite } from "./browser.js";
import { startFaultyLink, startTlsProxy } from "./network.js";

const site = useSite();

async function openThroughFaultyLink(context, path) {
  const link = await startFaultyLink(context, site.server.port);
  return { link, phone: await site.open(path, { ...PHONE, baseURL: link.url }) };
}

test("a ballot lost on its way is sent again after a reload, as the same voter", async (context) => {
  const { id } = await site.createPoll();
  const { link, phone } = await openThroughFaultyLink(context, id);
  await press(phone, "Soup");
  await sees(phone, "Counted");
  link.lose("requests");
  await press(phone, "Pie");
  await sees(phone, "Sending…");
  await phone.reload();
  await sees(phone, "Soup 0 votes 0% Salad 0 votes 0% Pie 1 vote 100% Counted");
  await isChosen(phone, "Pie");
});

test("a ballot whose answer is lost is repeated with its msgId, and a newer one waits its turn", async (context) => {
  const { id } = await site.createPoll();
  const { link, phone } = await openThroughFaultyLink(context, "./");
  const ballots = [];
  phone.on("websocket", (socket) =>
    socket.on(
      "framesent",
      ({ payload }) => payload.includes('"poll/vote"') && ballots.push(JSON.parse(payload).data.data),
    ),
  );
  await phone.goto(id);
  await sees(phone, "0 voters");
  link.lose("answers");
  await press(phone, "Salad");
  await eventually(async () => (await site.tallyOf(id)).voters === 1);
  await press(phone, "Pie");
  await sees(phone, "Sending…");
  await sees(phone, "Pie 1 vote 100% Counted");
  assert.deepEqual(
    ballots.map(({ choice }) => choice[0]),
    [1, 1, 2],
  );
  assert.deepEqual(ballots[0], ballots[1]);
  assert.equal((await site.tallyOf(id)).size, 2);
});

test("a ballot is not resent once the server may have forgotten its msgId", async (context) => {
  const { id } = await site.createPoll();
  const { link, phone } = await openThroughFaultyLink(context, id);
  await sees(phone, "0 voters");
  link.lose("requests");
  await press(phone, "Pie");
  await sees(phone, "Sending…");
  await jumpClock(phone, 9 * 60_000);
  await sees(phone, "The server never confirmed this.");
  assert.equal((await site.tallyOf(id)).voters, 0);
});

test("a ballot cast while the server is down counts once it is back", async () => {
  const { id } = await site.createPoll();
  const phone = await site.open(id);
  await sees(phone, "0 voters");
  await site.server.halt();
  await sees(phone, "Reconnecting…");
  await press(phone, "Salad");
  await sees(phone, "Sending…");
  await site.server.start();
  await sees(phone, /^Plenum.*Salad 1 vote 100%.*Counted/);
});

test("a page that slept on a dead link says that it is reconnecting, and catches up", async (context) => {
  const room = await createRoom(site.server, { title: "Lecture" });
  const { link, phone } = await openThroughFaultyLink(context, room.id);
  await sees(phone, "You're in!");
  link.lose("requests", "answers");
  link.refusing = true;
  const poll = await room.add({ type: "poll", title: "Awake?", options: ["Yes", "No"] });
  await room.change({ current: poll });
  await site.vote(poll, { choice: [1] });
  // On waking, all that a page can tell is that its clock has jumped. The jump is less than the ping timeout.
  await jumpClock(phone, 10_000);
  await sees(phone, /Reconnecting….*You're in!/);
  link.refusing = false;
  await sees(phone, /^Lecture.*Awake\?.*No 1 vote/);
});

test("two tabs are one voter, and the second can't change a final ballot", async () => {
  const { id } = await site.createPoll({ changeable: false });
  const device = await site.device();
  const tabs = await Promise.all([openTab(device, id), openTab(device, id)]);
  await Promise.all(tabs.map((tab) => sees(tab, "1 here")));
  await press(tabs[0], "Soup");
  await sees(tabs[0], "Counted");
  await isChosen(tabs[1], "Soup");
  assert.ok(await tabs[1].getByRole("button", { name: "Pie" }).isDisabled());
  await sees(tabs[1], "Soup 1 vote 100% Salad 0 votes 0% Pie 0 votes 0%");

  const other = await site.open(id);
  await sees(tabs[0], "2 here");
  await other.close();
  await sees(tabs[0], "1 here");
});

test("a countdown follows the server's clock, not a phone's that is five minutes fast", async () => {
  const { id } = await site.createPoll({ closesAt: new Date(Date.now() + 170_000).toISOString() });
  const device = await site.device();
  await device.clock.setSystemTime(Date.now() + 300_000);
  const phone = await openTab(device, id);
  await sees(phone, /2:\d\d left/);
  assert.ok(await button(phone, "Soup").isEnabled());
});

test("behind a TLS proxy under a sub-path, pages, socket, links and the QR code keep scheme, port and prefix", async (context) => {
  const port = await freePort();
  const baseURL = `https://127.0.0.1:${port}/live/`;
  const server = await serverFor(context, { args: ["--public-url", baseURL] });
  await startTlsProxy(context, { port, prefix: "/live/", serverPort: server.port });
  const room = await createRoom(server, { title: "Behind a proxy" });
  await room.add({ type: "poll", title: "Works?", options: ["Yes", "No"] });

  const host = await site.openConsole(room, { baseURL, ignoreHTTPSErrors: true });
  const link = await eventually(() => scan(host.getByRole("img", { name: "QR code" })));
  assert.equal(link, baseURL + room.id);
  assert.equal(await host.getByRole("textbox", { name: "Link for the audience" }).inputValue(), `${baseURL}${room.id}`);
  await press(host, "Start");
  const phone = await site.open(link, { ...PHONE, baseURL, ignoreHTTPSErrors: true });
  await press(phone, "Yes");
  await phone.getByRole("link", { name: "Check my vote" }).click();
  await sees(phone, "Your vote is in the count");
  assert.ok(phone.url().startsWith(baseURL));
});

test("a read that a busy server refuses is repeated", async () => {
  const { id } = await site.createPoll();
  const phone = await site.open(id, PHONE);
  let refusals = 0;
  const json = { error: { name: "Unavailable", message: "Too many large reads are under way." } };
  await phone.route("**/proof?*", (route) => (refusals++, route.fulfill({ status: 503, json })), { times: 2 });
  await press(phone, "Soup");
  await phone.getByRole("link", { name: "Check my vote" }).click();
  await sees(phone, "Your vote is in the count");
  assert.equal(refusals, 2);
});
