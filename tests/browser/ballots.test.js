// "Counted" means that this person's current ballot, as they saw it, is stored.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../system/harness.js";
import { createRoom, question } from "../system/rooms.js";
import { button, confirm, fill, isChosen, openTab, PHONE, press, sees, useSite } from "./browser.js";
import { startFaultyLink } from "./network.js";

const site = useSite();
const edit = ({ id, hostKey }, changes) => site.server.ok("PATCH", `/api/polls/${id}`, changes, hostKey);
const chosenCount = (page) => page.getByRole("button", { pressed: true }).count();
const checkMyVote = (page) => page.getByRole("link", { name: "Check my vote" });

/** A phone whose requests are lost from now on, until `mend`. */
async function phoneOnDeadLink(context, path, ready) {
  const link = await startFaultyLink(context, site.server.port);
  const phone = await site.open(path, { ...PHONE, baseURL: link.url });
  await ready(phone);
  link.lose("requests", "answers");
  link.refusing = true;
  return { phone, mend: () => (link.refusing = false) };
}

test("a tap made on a dead link counts for nothing once the host has swapped the options", async (context) => {
  const poll = await site.createPoll({ options: ["Soup", "Salad"] });
  const { phone, mend } = await phoneOnDeadLink(context, poll.id, (page) => sees(page, "0 voters"));
  await press(phone, "Soup");
  await edit(poll, { options: ["Salad", "Soup"] });
  mend();
  await sees(phone, "Not counted. The host changed the question.");
  await press(phone, "Soup");
  await sees(phone, "Salad 0 votes 0% Soup 1 vote 100%");
});

test("a ballot that is refused after the room has moved on still says so", async (context) => {
  const room = await createRoom(site.server);
  const [first, second] = [await room.add(question), await room.add({ ...question, title: "Second" })];
  await room.change({ current: first });
  const { phone, mend } = await phoneOnDeadLink(context, room.id, (page) => sees(page, "0 voters"));
  await press(phone, "Tea");
  await room.edit(first, { closed: true });
  await room.change({ current: second });
  mend();
  await phone.reload();
  await sees(phone, /Second.*Your last vote wasn't counted. Voting had closed./);
});

test("a shared device serves one member after another, and shows none of them another's ballot", async () => {
  const poll = await site.createPoll({ voting: "invite", changeable: true });
  const { invites } = await site.server.ok("POST", `/api/polls/${poll.id}/invites`, { count: 3 }, poll.hostKey);
  const tablet = await site.open(`${poll.id}#invite=${invites[0]}`);
  await press(tablet, "Soup");
  await sees(tablet, "Counted");

  const second = await openTab(tablet.context(), `${poll.id}#invite=${invites[1]}.`);
  await sees(second, /Your invite code Soup Salad Pie 1 voter/);
  await press(second, "Salad");
  await sees(second, /Counted.*2 voters/);
  await second.reload();
  await isChosen(second, "Salad");
  await press(second, "Clear for the next voter");
  await second.reload();
  await sees(second, /Your invite code Soup Salad Pie 2 voters/);
  assert.equal(await chosenCount(second), 0);

  await sees(tablet, /Your invite code Soup Salad Pie 2 voters/);
  const visited = [];
  tablet.on("framenavigated", (frame) => visited.push(frame.url()));
  await tablet.goto("./");
  await fill(tablet, "Room code", invites[2].toLowerCase().replaceAll("-", "–"));
  await press(tablet, "Join");
  await sees(tablet, /Your invite code Soup Salad Pie 2 voters/);
  await press(tablet, "Pie");
  await checkMyVote(tablet).click();
  await edit(poll, { closed: true });
  await sees(tablet, /Your vote is in the count.*Your ballot Pie/);
  assert.deepEqual((await site.tallyOf(poll.id)).counts, [1, 1, 1]);
  assert.doesNotMatch(visited.join(), /invite/, "a typed code stays out of the browser's history");
});

test("ticks that were not sent are not called counted, and a late change says that the earlier vote stands", async (context) => {
  const poll = await site.createPoll({ kind: "multiple" });
  const { phone, mend } = await phoneOnDeadLink(context, poll.id, async (page) => {
    for (const name of ["Soup", "Vote"]) await press(page, name);
    await sees(page, "Counted");
  });
  await press(phone, "Pie");
  await sees(phone, "You haven't sent this change. Your earlier vote stands.");
  assert.doesNotMatch(await phone.locator("main").innerText(), /Counted/);
  await press(phone, "Change my vote");
  await edit(poll, { closed: true });
  mend();
  await sees(phone, /Voting has closed.*Your change didn't count. Voting had closed. Your earlier vote stands./);
  assert.equal(await chosenCount(phone), 1);
});

test("other tabs of the poll and of its check follow a change of vote", async () => {
  const poll = await site.createPoll();
  const phone = await site.open(poll.id);
  await press(phone, "Soup");
  await sees(phone, "Counted");
  const [twin, check] = await Promise.all([poll.id, `${poll.id}/check`].map((path) => openTab(phone.context(), path)));
  await Promise.all([isChosen(twin, "Soup"), sees(check, /in the count.*Your ballot Soup/)]);
  await press(phone, "Pie");
  await isChosen(twin, "Pie");
  await edit(poll, { closed: true });
  await sees(check, /The count is final.*Nothing in the log was rewritten.*Your ballot Pie/);
});

test("a vote can be checked while someone else's word is hidden", async () => {
  const poll = await site.createPoll({ kind: "words", options: [] });
  await site.vote(poll.id, { text: "rude" });
  await site.server.ok("PUT", `/api/polls/${poll.id}/words`, { text: "rude", state: "hidden" }, poll.hostKey);
  const phone = await site.open(poll.id);
  await fill(phone, "Your answer", "kind");
  await press(phone, "Send");
  await checkMyVote(phone).click();
  await sees(phone, "Your vote is in the count");
});

test("every ballot that can't be changed says so first", async () => {
  const phone = await site.open("./");
  for (const kind of ["ranked", "multiple", "words"]) {
    await phone.goto((await site.createPoll({ kind, changeable: false, ...(kind === "words" && { options: [] }) })).id);
    await sees(phone, "You can't change it");
  }
});

test("a second paper ballot under one name replaces the first only when the host says so", async () => {
  const poll = await site.createPoll();
  const host = await site.openConsole(poll);
  await press(host, "Enter a ballot");
  for (const option of ["Soup", "Pie"]) {
    await eventually(async () => (await host.getByLabel("Whose ballot is it?").inputValue()) === "");
    await fill(host, "Whose ballot is it?", option === "Soup" ? "row  3" : "Row 3");
    await press(host, option);
  }
  await sees(host, "“Row 3” already has a ballot.");
  assert.deepEqual((await site.tallyOf(poll.id)).counts, [1, 0, 0]);
  await confirm(host, "Replace it");
  await sees(host, "Soup 0 votes 0% Salad 0 votes 0% Pie 1 vote 100%");
  assert.ok(await button(host, "Pie").isVisible());
});

test("a first ballot that is ticked but not sent says so, survives a reload, and is not called counted", async () => {
  const poll = await site.createPoll({ kind: "multiple" });
  const phone = await site.open(poll.id);
  await press(phone, "Pie");
  await phone.reload();
  await Promise.all([isChosen(phone, "Pie"), sees(phone, "You haven't sent this yet.")]);
  await edit(poll, { closed: true });
  await sees(phone, "wasn't sent before voting closed");
});

test("a poll's own page appears when its room shows it, and says when it is hidden again", async () => {
  const room = await createRoom(site.server);
  const id = await room.add(question);
  const phone = await site.open(id);
  await sees(phone, "not open yet");
  await room.change({ show: [id] });
  await sees(phone, "Tap your answer");
  await room.change({ hide: [id] });
  await sees(phone, "hidden or deleted");
});
