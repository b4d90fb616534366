import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { eventually, sleep } from "../system/harness.js";
import { createRoom } from "../system/rooms.js";
import {
  assertHides,
  button,
  confirm,
  downloaded,
  DWELL_MS,
  fill,
  isChosen,
  LAPTOP,
  openTab,
  pasteInto,
  PHONE,
  pickFromMenu,
  press,
  PROJECTOR,
  scan,
  sees,
  useSite,
} from "./browser.js";

const site = useSite();
const everyone = (pages, action) => Promise.all(pages.map(action));

async function addItem(host, kind, title, prepare) {
  await host.getByRole("group", { name: "Add to the room" }).getByRole("button", { name: kind }).click();
  await host.getByRole("dialog").getByRole("textbox").first().fill(title);
  await prepare?.();
  await press(host, "Add");
  await host.getByRole("heading", { name: title }).waitFor();
}

async function opaqueShareOf(page) {
  const { data, width, height } = PNG.sync.read(await page.screenshot({ omitBackground: true }));
  return data.filter((alpha, place) => place % 4 === 3 && alpha > 0).length / (width * height);
}

test("a host runs a whole event with a clicker, on plain HTTP, and three phones follow", async () => {
  const host = await site.open("./", site.onLan(LAPTOP));
  assert.equal(await host.evaluate(() => isSecureContext), false);
  await press(host, "Create a room");
  await fill(host, "Title", "Lecture 4");
  await press(host, "Create");
  await sees(host, `plenum up --listen 0.0.0.0:${site.server.port}`);
  assert.match(host.url(), /\/r\w{15}\/host$/);

  await addItem(host, "Poll", "Lunch?", () => pasteInto(host, "Option 1", "Soup\r\nSalad\n\nPie\n"));
  await addItem(host, "Word cloud", "One word?", () => host.getByLabel("Approve each new word").check());
  await addItem(host, "Quiz", "Largest planet?", async () => {
    await pasteInto(host, "Option 1", "Mars\nJupiter");
    await host.getByLabel("Option 2 is correct").check();
  });
  await press(host, "Move Largest planet? up");
  await sees(host, /Lunch\?.*Largest planet\?.*One word\?/);
  await addItem(host, "Q&A", "Ask away");
  await press(host, "Open on phones now");

  const [projector] = await Promise.all([
    host.context().waitForEvent("page"),
    host.getByRole("link", { name: "Present" }).click(),
  ]);
  const projectorSent = [];
  projector.on("websocket", (socket) => socket.on("framesent", ({ payload }) => projectorSent.push(payload)));
  await projector.reload();
  const joinLink = await eventually(() => scan(projector.getByRole("img", { name: "QR code" })));
  const { code } = (await site.server.node(joinLink.slice(`${site.server.url}/`.length))).fields;
  await sees(projector, `${code.slice(0, 3)} ${code.slice(3)}`);

  const phones = await everyone([new URL(joinLink).pathname, `j/${code}`, "./"], (path) =>
    site.open(path, site.onLan(PHONE)),
  );
  await fill(phones[2], "Room code", ` ${code.slice(0, 3)} ${code.slice(3)}`.toLowerCase());
  await press(phones[2], "Join");
  await everyone(phones, (phone) => sees(phone, "You're in!"));
  await assertHides(phones[0], "Lunch?");
  const overlay = await site.open(`${phones[0].url()}/overlay`, site.onLan(PROJECTOR));
  await sees(projector, "3 here");
  const click = () => sleep(400).then(() => projector.keyboard.press("PageDown"));

  await click();
  await everyone(phones, (phone, index) => press(phone, index ? "Soup" : "Pie"));
  await everyone([host, projector, overlay, ...phones], (page) =>
    sees(page, "Soup 2 votes 67% Salad 0 votes 0% Pie 1 vote 33%"),
  );
  await projector.keyboard.press("r");
  await everyone([projector, phones[0]], (page) => sees(page, /Soup Salad Pie.*keeping the results hidden/));
  await sleep(DWELL_MS);
  await projector.keyboard.press("r");
  await sees(projector, "67%");
  await press(host, "Run again");
  await sees(phones[0], "Round 1");
  await press(phones[0], "Salad");
  await sees(projector, "Round 2 Soup 0% Salad 100% Pie 0% 1 voter Round 1 Soup 67%");

  await click();
  await everyone(phones, async (phone, index) => {
    await press(phone, index ? "Mars" : "Jupiter");
    await fill(phone, "Your nickname for the leaderboard", ["Quokka", "Wombat", "Numbat"][index]);
    await press(phone, "Save");
    await sees(phone, /Counted.*Playing as/);
  });
  await sees(projector, "Mars Jupiter 3 voters");
  await sleep(DWELL_MS);
  await click();
  await everyone(phones, (phone, index) => sees(phone, index ? "Not this time." : "You got it right!"));
  await click();
  await sees(projector, "1 Quokka 1,000");
  await sees(phones[0], "You are number 1 of 3, with 1,000 points.");
  await sees(overlay, /1 Player \S+ 1,000/);
  await press(host, "Approve Quokka");
  await sees(overlay, "1 Quokka 1,000");
  await assertHides(overlay, "Wombat");
  assert.match(await downloaded(host, () => press(host, "Export answers")), /Quokka,.*Largest planet\?,1,Jupiter/);

  // Moving on leaves a phone alone while its owner is writing a question.
  await press(phones[1], "Q&A");
  await fill(phones[1], "Your question or comment", "Is this on the exam?");
  await click();
  await everyone([phones[0], phones[2]], async (phone, index) => {
    await fill(phone, "Your answer", index ? "rude" : "splendid");
    await press(phone, "Send");
  });
  await press(phones[1], "Send");
  await press(host, "Approve splendid");
  await press(host, "Hide rude");
  await everyone([projector, overlay], (page) => sees(page, /splendid.*1 answer not shown/));
  await everyone([projector, overlay], (page) => assertHides(page, "rude"));

  await click();
  await sees(projector, "Is this on the exam?");
  await sees(overlay, "Ask away");
  await assertHides(overlay, "Is this on the exam?");
  const covered = await opaqueShareOf(overlay);
  assert.ok(covered > 0.1 && covered < 0.3, `the overlay covers ${covered} of the stream`);
  await projector.keyboard.press("b");
  await sees(projector, "The screen is blank");
  await eventually(async () => (await opaqueShareOf(overlay)) === 0);
  await sees(phones[0], "Is this on the exam?");

  assert.ok(projectorSent.some((frame) => frame.includes("#subscribe")));
  assert.ok(!projectorSent.some((frame) => frame.includes("hostKey")));
  await pickFromMenu(host, "More", "Delete");
  await confirm(host, "Delete");
  await everyone(phones, (phone) => sees(phone, "The host has deleted this."));
});

test("control moves by link, a moderator can't run the room, and a replaced key stops working", async () => {
  const room = await createRoom(site.server, { title: "Town hall" });
  await room.add({ type: "poll", title: "Agreed?", options: ["Yes", "No"] });
  const host = await site.openConsole(room);
  await press(host, "Share");
  await press(host, "Host link");
  const hostLink = await host.getByRole("textbox", { name: "Host link" }).inputValue();
  await press(host, "Close");

  const phone = await site.open(`${room.id}/host`);
  await sees(phone, "Open the host link on this device");
  await phone.goto(hostLink);
  await press(phone, "Start");
  await host.getByRole("heading", { name: "Agreed?" }).waitFor();
  assert.equal(new URL(phone.url()).hash, "");

  await pickFromMenu(host, "More", "Helpers and keys");
  await press(host, "Make a key");
  const moderator = await openTab(
    host.context(),
    await host.getByRole("textbox", { name: "Moderator's link" }).inputValue(),
  );
  await moderator.getByRole("heading", { name: "Agreed?" }).waitFor();
  assert.equal(await button(moderator, "Close voting").count(), 0);
  await moderator.close();

  await press(host, "Replace my host key");
  await Promise.all([host.waitForEvent("load"), button(host, "Replace my host key").last().click()]);
  await phone.getByRole("link", { name: "Go to the home page" }).waitFor();
  const later = await openTab(host.context(), "./");
  await later.getByRole("link", { name: "Town hall" }).click();
  await press(later, "Close voting");
  await pickFromMenu(later, "More", "Copy without answers");
  await sees(later, /Town hall \(copy\).*Agreed\? Not shown yet/);
});

test("a poll made on the home page can be edited, takes a paper ballot, and moves as a phone votes", async () => {
  const host = await site.open("./", { ...LAPTOP, timezoneId: "Asia/Tokyo" });
  await host.getByRole("button", { name: "New poll" }).click();
  await fill(host, "Question", "Toppings?");
  await pasteInto(host, "Option 1", "Tea\nTea \nOlives");
  await press(host, "Create");
  await sees(host, "look the same");
  await fill(host, "Option 2", "Basil");
  await press(host, "Create");
  await press(host, "Edit");
  await host.getByLabel("Many choices").check();
  await fill(host, "Choose at most", "2");
  await host.getByText("More settings").click();
  await fill(host, "Close automatically at", "2099-06-02T01:00");
  await press(host, "Save");

  const phone = await site.open(await host.getByRole("textbox", { name: "Link for the audience" }).inputValue(), {
    ...PHONE,
    timezoneId: "Europe/Paris",
  });
  await sees(phone, "Choose up to 2. Closes 1 Jun 2099, 18:00 CEST");
  for (const name of ["Olives", "Tea"]) await press(phone, name);
  assert.ok(await button(phone, "Basil").isDisabled());
  await press(phone, "Vote");
  await isChosen(phone, "Olives");
  await press(host, "Enter a ballot");
  await fill(host, "Whose ballot is it?", "Row 3");
  for (const name of ["Tea", "Vote"]) await press(host, name);
  await sees(host, "Tea 2 votes 100% Basil 0 votes 0% Olives 1 vote 50% 2 voters · 1 relayed by the host");
  await press(host, "Close");
  await host.getByText("Export", { exact: true }).click();
  assert.match(await downloaded(host, () => host.getByRole("button", { name: /^Results/ }).click()), /Tea,2/);
});

test("a moderator's console offers only what its key may do, and leaves the clicker to the host's", async () => {
  const room = await createRoom(site.server, { title: "Workshop" });
  const canvas = await room.add({ type: "canvas", title: "Doodle", width: 8, height: 8 });
  await room.add({ type: "poll", title: "Agreed?", options: ["Yes", "No"] });
  await room.change({ current: canvas });
  const { key } = await room.call("POST", "/keys", { role: "moderator" });
  const moderator = await site.openConsole({ id: room.id, hostKey: key });
  await sees(moderator, "Inspect");
  for (const name of ["Freeze", "Settings", "History"]) assert.equal(await button(moderator, name).count(), 0, name);

  const projector = await openTab(moderator.context(), `${room.id}/present`);
  await sees(projector, "Doodle");
  await projector.keyboard.press("PageDown");
  await sees(projector, "Keep the host console open");
  await sees(await openTab(moderator.context(), `${room.id}/host#key=${room.hostKey}`), "Freeze");
  await projector.keyboard.press("PageDown");
  await sees(projector, "Agreed?");
});
