import assert from "node:assert/strict";
import { test } from "node:test";
import { createCanvas, hexColor } from "../system/canvases.js";
import { eventually } from "../system/harness.js";
import { createRoom, question } from "../system/rooms.js";
import { button, PHONE, press, PROJECTOR, sees, useSite } from "./browser.js";
import { choose, screenOf, spotOf, surface } from "./canvases.js";

const RED = "#E11D2E";
const site = useSite();

/** Colours that tell the pixels of a test apart. */
const tints = (count) => Array.from({ length: count }, (_, index) => hexColor(0x200080 + index * 0x0700));

/** Waits until each colour covers at least `least` of the screen's pixels. */
const showsEach = (page, colors, least) =>
  eventually(async () => {
    const { data } = await screenOf(page);
    const areas = new Map(colors.map((color) => [Number.parseInt(color.slice(1), 16), 0]));
    for (let offset = 0; offset < data.length; offset += 4) {
      const color = data.readUIntBE(offset, 3);
      if (areas.has(color)) areas.set(color, areas.get(color) + 1);
    }
    assert.ok(Math.min(...areas.values()) >= least, `the colours cover ${[...areas.values()]} on ${page.url()}`);
    return true;
  });

test("every view frames the paint, and widens as it spreads", async () => {
  const canvas = await createCanvas(site.server);
  const [first, second] = tints(2);
  await canvas.fill(700, 200, 10, 10, first);
  const pages = await Promise.all([
    site.open(`${canvas.id}/present`, PROJECTOR),
    site.open(`${canvas.id}/overlay`, PROJECTOR),
    site.openConsole(canvas),
    site.open(canvas.id),
  ]);
  for (const page of pages) await showsEach(page, [first], 40 * 40);
  await canvas.fill(780, 250, 10, 10, second);
  for (const page of pages) await showsEach(page, [first, second], 15 * 15);

  // Someone who has touched the picture keeps it still.
  const host = pages[2];
  await surface(host).click({ button: "middle" });
  const held = await spotOf(host);
  await canvas.fill(0, 0, 1, 1, RED);
  await showsEach(pages[0], [RED], 1);
  assert.deepEqual(await spotOf(host), held);
  await press(host, "Show what is painted");
  await showsEach(host, [RED], 1);
});

test("scattered pixels are dots, and among much paint none is dropped", async () => {
  const canvas = await createCanvas(site.server, { width: 1001, height: 1001 });
  const colors = tints(25);
  const paint = (color, index) => canvas.fill((index % 5) * 250, Math.floor(index / 5) * 250, 1, 1, color);
  await Promise.all(colors.slice(0, 12).map(paint));
  const host = await site.openConsole(canvas);
  await showsEach(host, colors.slice(0, 12), 4 * 4);
  await Promise.all(colors.map(paint));
  await showsEach(host, colors, 4 * 4);
  await canvas.fill(20, 20, 100, 100, RED);
  await showsEach(host, [RED], 30 * 30);
  await showsEach(host, colors, 1);
  await canvas.fill(20, 20, 100, 100, null);
  await showsEach(host, colors, 4 * 4);
});

test("the zoom, pixel and colour outlast a change of item, hiding, and a reload", async () => {
  const room = await createRoom(site.server);
  const canvas = await room.add({ type: "canvas", title: "Wall", width: 200, height: 200 });
  const poll = await room.add(question);
  await room.change({ current: canvas });
  const phone = await site.open(`${room.id}#x=10&y=10&zoom=10`);
  await sees(phone, "10, 10");
  await surface(phone).focus();
  for (const key of ["Shift+ArrowRight", "+"]) await phone.keyboard.press(key);
  await phone.getByRole("radio", { name: "Red" }).check();
  const spot = await spotOf(phone);
  assert.deepEqual([spot.x, spot.y, spot.zoom], [20, 10, 20]);

  async function changeItem() {
    await room.change({ current: poll });
    await sees(phone, question.title);
    await room.change({ current: canvas });
  }
  const hide = () =>
    phone.locator(".canvas-item").evaluate(async (item) => {
      item.hidden = true;
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      item.hidden = false;
    });
  for (const interrupt of [changeItem, hide, () => phone.reload()]) {
    await interrupt();
    await sees(phone, "20, 10");
    await showsEach(phone, [RED], 1);
    assert.deepEqual(await spotOf(phone), spot);
  }
});

test("nothing lies over a 5 by 5 canvas", async () => {
  const canvas = await createCanvas(site.server, { width: 5, height: 5 });
  const squat = { ...PHONE, viewport: { width: 390, height: 660 } };
  for (const page of [await site.open(canvas.id, squat), await site.openConsole(canvas, squat)]) {
    await button(page, "Zoom in").scrollIntoViewIfNeeded();
    const covered = await surface(page).evaluate((element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      const at = (place, length) => length / 2 + ((place - 2) * Math.min(width, height)) / 5;
      const isCovered = (pixel) =>
        document.elementFromPoint(left + at(pixel % 5, width), top + at(Math.floor(pixel / 5), height)) !== element;
      return [...Array(25).keys()].filter(isCovered);
    });
    assert.deepEqual(covered, []);
    await choose(page, 5, 4, 4);
    await sees(page, "4, 4");
  }
});

test("a phone on its side shows the picture, the colours and Paint together", async () => {
  const room = await createRoom(site.server);
  await room.add({ type: "board", title: "Questions", shown: true });
  await room.change({ current: await room.add({ type: "canvas", title: "Paint the team's flag. ".repeat(10) }) });
  const phone = await site.open(room.id);
  for (const viewport of [
    { width: 844, height: 390 },
    { width: 667, height: 331 },
  ]) {
    await phone.setViewportSize(viewport);
    for (const element of [
      surface(phone),
      phone.getByRole("radio", { name: "Red" }),
      button(phone, "Choose a pixel"),
    ]) {
      const { y, height } = await element.boundingBox();
      assert.ok(y >= 0 && y + height <= viewport.height, `${element} is cut off`);
    }
    assert.ok((await surface(phone).boundingBox()).height > viewport.height / 2);
  }
});
