import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, PHONE, press, PROJECTOR, sees, useSite } from "./browser.js";
import { createSampleRoom } from "./sample.js";

const site = useSite();
const NARROW_PHONE = { ...PHONE, viewport: { width: 320, height: 640 } };

/** Checks the page in both themes, and that nothing makes it scroll sideways. */
async function check(page) {
  await page.locator(".loading").first().waitFor({ state: "detached" });
  await assertAccessible(page);
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= screen.width),
    `${page.url()} is too wide`,
  );
}

test("no view of any kind of item has a serious accessibility fault", async () => {
  const room = await createSampleRoom(site.server);
  const pages = await Promise.all([
    site.open(room.id, NARROW_PHONE),
    site.openConsole(room),
    site.open(`${room.id}/present`, PROJECTOR),
    site.open(`${room.id}/overlay`, PROJECTOR),
  ]);
  const [phone, host] = pages;
  const checkAll = (text) => Promise.all(pages.map((page) => sees(page, text).then(() => check(page))));

  await checkAll(/You're in|Join at/);
  for (const id of Object.values(room.items)) {
    await room.change({ current: id });
    const { title } = (await site.server.ok("GET", `/api/nodes/${id}`)).fields;
    await Promise.all(pages.map((page) => page.getByRole("heading", { name: title }).waitFor()));
    await checkAll(title);
  }
  await room.change({ screen: "leaderboard" });
  await checkAll("8 players");

  for (const opener of ["Quiz", "Share"]) {
    await press(host, opener);
    await host.getByRole("dialog").getByRole("textbox").last().waitFor();
    await check(host);
    await host.keyboard.press("Escape");
  }
  await phone.goto(room.items.single);
  await press(phone, "Unclear priorities");
  await sees(phone, "Counted");
  await check(phone);
  for (const [path, text] of [
    [`${room.items.single}/check`, "in the count"],
    [`${room.id}/host#key=${room.hostKey}`, "8 players"],
    ["./", "My rooms"],
    ["j/AAAAAA", "No room has this code"],
  ]) {
    await phone.goto(path);
    await sees(phone, text);
    await check(phone);
  }
});
