import assert from "node:assert/strict";
import { test } from "node:test";
import { createBoard } from "../system/boards.js";
import { eventually } from "../system/harness.js";
import { createRoom } from "../system/rooms.js";
import { button, PHONE, press, PROJECTOR, sees, useSite } from "./browser.js";

const site = useSite();

/** Waits until all of an element is on the screen, without scrolling. */
const isInSight = (element) =>
  eventually(async () => {
    const { x, y, width, height } = await element.boundingBox();
    const screen = element.page().viewportSize();
    assert.ok(x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height, `${element} is cut off`);
    return true;
  });

test("in a room with tabs, a phone shows the canvas and its paint button together", async () => {
  const room = await createRoom(site.server, { title: "Workshop" });
  await room.add({ type: "board", title: "Questions", shown: true });
  const current = await room.add({
    type: "canvas",
    title: "Paint the flag that the team will carry next year",
  });
  await room.change({ current });
  const phone = await site.open(room.id);
  await isInSight(button(phone, "Choose a pixel"));
  assert.ok((await phone.getByRole("application").boundingBox()).height > 300);
});

test("a menu at the left edge stays on the screen", async () => {
  const quiz = await site.createPoll({ correct: [0] });
  await site.server.ok("PATCH", `/api/polls/${quiz.id}`, { closed: true }, quiz.hostKey);
  const host = await site.openConsole(quiz);
  await host.locator("summary", { hasText: "Export" }).click();
  await isInSight(host.getByRole("button", { name: /^Audit file/ }));
});

test("on a phone, a console shows its last tabs", async () => {
  const host = await site.openConsole(await createBoard(site.server), PHONE);
  await isInSight(button(host, "Banned"));
  await press(host, "Share");
  await isInSight(button(host, "Host link"));
});

test("on a phone, a badge doesn't break an option's name", async () => {
  const { id } = await site.createPoll({ kind: "ranked", options: ["Soup", "Salad", "Bouillabaisse"] });
  for (const first of [0, 0, 1, 1, 2]) await site.vote(id, { choice: [first, first ? 0 : 1] });
  const phone = await site.open(id, { ...PHONE, viewport: { width: 320, height: 640 } });
  await sees(phone, "out after round 1");
  const heightOf = async (option) => (await phone.locator(".bar-label", { hasText: option }).boundingBox()).height;
  assert.equal(await heightOf("Bouillabaisse"), await heightOf("Soup"));
});

test("the projector's join screen holds a long title and the notice that phones can't join", async () => {
  const room = await createRoom(site.server, {
    title: "The annual general meeting of the allotment holders' association",
  });
  const projector = await site.open(`${room.id}/present`, PROJECTOR);
  await isInSight(projector.getByRole("heading"));
  await isInSight(projector.getByText("Behind a proxy"));
});
