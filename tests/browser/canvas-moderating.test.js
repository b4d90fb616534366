import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { createCanvas } from "../system/canvases.js";
import { eventually, put } from "../system/harness.js";
import { button, confirm, fill, LAPTOP, press, sees, useSite } from "./browser.js";
import { choose } from "./canvases.js";

const BLACK = "#000000";
const site = useSite();

const small = (settings) => createCanvas(site.server, { width: 10, height: 10, cooldownSeconds: 0, ...settings });
const painterAt = async (canvas, x, y) => (await canvas.asHost("GET", `/pixel?x=${x}&y=${y}`)).painter;

/** Resolves with whether the image that the page saves next is all white. */
async function savesBlankImage(page) {
  const download = await page.waitForEvent("download");
  return PNG.sync.read(readFileSync(await download.path())).data.every((byte) => byte === 255);
}

/** Presses a button as the second click of a double click whose first click was on something else. */
async function secondClickOn(element) {
  await element.hover();
  await element.page().mouse.down({ clickCount: 2 });
  await element.page().mouse.up({ clickCount: 2 });
}

test("Image waits for a rollback that is under way, and for the last strip of an erasure", async () => {
  const canvas = await createCanvas(site.server, { cooldownSeconds: 0 });
  const vandal = await site.server.connect();
  for (let y = 0; y < 200; y++) {
    await Promise.all(Array.from({ length: 200 }, (_, x) => canvas.paintOn(vandal, { x, y, color: BLACK })));
  }
  const host = await site.openConsole(canvas);
  await button(host, "Image").waitFor();
  const ban = { painter: await painterAt(canvas, 0, 0), rollBack: true };
  // The page clicks as soon as it hears of the rollback, which a test could be too slow for.
  await host.evaluate(() => {
    const image = [...document.querySelectorAll("button")].find(({ textContent }) => textContent === "Image");
    const observer = new MutationObserver(() => {
      if (!document.body.textContent.includes("Rolling back")) return;
      observer.disconnect();
      image.click();
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  const [isRolledBack] = await Promise.all([savesBlankImage(host), canvas.asHost("POST", "/bans", ban)]);
  assert.ok(isRolledBack);

  await canvas.fill(10, 980, 980, 1, BLACK);
  await press(host, "Show the whole canvas");
  await press(host, "Fill");
  await choose(host, 1000, 4, 4);
  await choose(host, 1000, 995, 995);
  await press(host, "Erase it");
  const isErased = savesBlankImage(host);
  await site.server.kill("storage", "SIGSTOP");
  try {
    await confirm(host, "Erase it");
    await press(host, "Image");
  } finally {
    await site.server.kill("storage", "SIGCONT");
  }
  assert.ok(await isErased);
});

test("a ban rolls back only when asked to", async () => {
  const canvas = await small();
  await canvas.paint(await site.server.voter(), 3, 3, BLACK);
  const host = await site.openConsole(canvas);
  await choose(host, 10, 3, 3);
  await press(host, "Ban…");
  await confirm(host, "Ban");
  await sees(host, "1 banned painter");
  assert.equal((await canvas.newestImage()).colorAt(3, 3), BLACK);
});

test("a double click confirms no erasure, and a rectangle goes with its tool", async () => {
  const host = await site.openConsole(await small());
  await press(host, "Fill");
  await choose(host, 10, 1, 2);
  await choose(host, 10, 5, 5);
  await press(host, "Erase it");
  await secondClickOn(button(host.getByRole("dialog"), "Erase it"));
  assert.equal(await host.getByRole("dialog").count(), 1);
  await sees(host, "Erase 5 × 4 pixels? All from (1, 2) to (5, 5)");
  await press(host, "Cancel");
  await press(host, "Inspect");
  await press(host, "Fill");
  assert.ok(await button(host, "Erase it").isDisabled());
});

test("one ban lifted and another made at once show on the phones and in the console", async () => {
  const canvas = await small();
  const phones = [await site.open(canvas.id), await site.open(canvas.id)];
  const painters = [];
  for (const [x, phone] of phones.entries()) {
    await choose(phone, 10, x, 0);
    await press(phone, "Paint this pixel");
    painters.push(await eventually(() => painterAt(canvas, x, 0)));
  }
  await canvas.asHost("POST", "/bans", { painter: painters[0] });
  const host = await site.openConsole(canvas);
  await host.getByText("1 banned painter").click();
  await sees(host, `Painter ${painters[0].slice(0, 6)}`);
  await sees(phones[0], "The host has banned you");

  // The count of bans is 1 before and after.
  const moderator = await site.server.connect();
  const ban = (body) => put(moderator, "POST", `${canvas.path}/bans`, body, canvas.hostKey);
  moderator.startBatch();
  const bans = [ban({ painter: painters[0], banned: false }), ban({ painter: painters[1] })];
  await new Promise(setImmediate);
  moderator.flushBatch();
  await Promise.all(bans);
  await sees(host, `Painter ${painters[1].slice(0, 6)}`);
  await sees(phones[1], "The host has banned you");
  await button(phones[0], "Paint this pixel").waitFor();
});

test("the home page offers a room's size and pace, and sends no side that is too long", async () => {
  const page = await site.open("", LAPTOP);
  await page.getByRole("button", { name: "Canvas" }).click();
  await fill(page, "Title", "Doodle");
  const width = page.getByLabel("Width in pixels");
  assert.equal(await width.inputValue(), "64");
  await width.fill("5000");
  await confirm(page, "Create");
  assert.ok(await width.evaluate((input) => input.validity.rangeOverflow && input === document.activeElement));
  await width.fill("80");
  await confirm(page, "Create");
  await sees(page, "One pixel every 5 seconds.");
  await page.getByLabel("Canvas of 80 by 36 pixels").waitFor();
});

test("the settings can be saved when a script has set a wait with a fraction", async () => {
  const canvas = await small({ cooldownSeconds: 0.5 });
  const host = await site.openConsole(canvas);
  await press(host, "Settings");
  await host.getByRole("switch", { name: "Allow new painters" }).uncheck();
  await confirm(host, "Save");
  await eventually(async () => (await canvas.asHost("GET", "")).newVoters === false);
  assert.equal((await canvas.asHost("GET", "")).cooldownSeconds, 0.5);
});
