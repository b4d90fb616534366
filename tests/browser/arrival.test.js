// A page takes input from the moment that it is drawn, and takes a link that differs from its address only in the fragment.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createCanvas } from "../system/canvases.js";
import { button, LAPTOP, openTab, PHONE, press, PROJECTOR, sees, useSite } from "./browser.js";

const site = useSite();

/** Opens a page that runs `act(element, value)` as soon as `selector` matches, before the browser's next frame. */
async function openAndActAtOnce(path, options, selector, act, value) {
  const device = await site.device(options);
  await device.addInitScript(`new MutationObserver((_, observer) => {
    const element = document.querySelector(${JSON.stringify(selector)});
    if (!element || sessionStorage.acted) return;
    sessionStorage.acted = true;
    observer.disconnect();
    (${act})(element, ${JSON.stringify(value)});
  }).observe(document, { childList: true, subtree: true })`);
  return openTab(device, path);
}

test("a host link takes control of a console that has just been drawn without a key", async () => {
  const { id, hostKey } = await site.createPoll();
  const follow = (_, key) => (location.hash = `key=${key}`);
  const host = await openAndActAtOnce(`${id}/host`, LAPTOP, ".empty .button", follow, hostKey);
  await button(host, "Close voting").waitFor();
  assert.equal(new URL(host.url()).hash, "");
});

test("a projector that has just been drawn obeys a key", async () => {
  const { id } = await site.createPoll();
  const pressB = () => dispatchEvent(new KeyboardEvent("keydown", { key: "b" }));
  await sees(await openAndActAtOnce(`${id}/present`, PROJECTOR, "#app main", pressB), "The screen is blank");
});

test("a canvas that has just been drawn takes the wheel, so the page doesn't scroll", async () => {
  const canvas = await createCanvas(site.server, { width: 10, height: 10 });
  const turnWheel = (element) =>
    (window.scrolls = element.dispatchEvent(new WheelEvent("wheel", { cancelable: true })));
  const page = await openAndActAtOnce(canvas.id, LAPTOP, ".canvas-frame canvas", turnWheel);
  await sees(page, "Choose a pixel");
  assert.equal(await page.evaluate(() => window.scrolls), false);
});

test("an invite link works in a tab that already shows the poll", async () => {
  const { id, hostKey } = await site.createPoll({ voting: "invite" });
  const { invites } = await site.server.ok("POST", `/api/polls/${id}/invites`, { count: 1 }, hostKey);
  const phone = await site.open(id, PHONE);
  await sees(phone, "Your invite code");
  await Promise.all([phone.waitForEvent("load"), phone.goto(`${id}#invite=${invites[0]}`)]);
  await press(phone, "Soup");
  await sees(phone, "Counted");
  assert.equal(new URL(phone.url()).hash, "");
});
