import assert from "node:assert/strict";
import { test } from "node:test";
import { createCanvas, hexColor, WHITE } from "../system/canvases.js";
import { eventually } from "../system/harness.js";
import {
  assertAccessible,
  button,
  confirm,
  downloaded,
  jumpClock,
  LAPTOP,
  openTab,
  PHONE,
  press,
  PROJECTOR,
  sees,
  useSite,
} from "./browser.js";
import { choose, colorOn, screenOf, shownColors, spotOf, surface } from "./canvases.js";
import { startFaultyLink } from "./network.js";

const [RED, BLUE, BLACK] = ["#E11D2E", "#2563EB", "#000000"];
const site = useSite();

const showsAsServer = (page, canvas, side) =>
  eventually(async () => {
    const image = await canvas.newestImage();
    const expected = Array.from({ length: side * side }, (_, pixel) =>
      image.colorAt(pixel % side, Math.floor(pixel / side)),
    );
    assert.deepEqual(await shownColors(page, side), expected);
    return true;
  });

test("a pixel painted on a phone appears on the projector, and the phone counts down", async () => {
  const canvas = await createCanvas(site.server, { width: 10, height: 10 });
  const projector = await site.open(`${canvas.id}/present`, PROJECTOR);
  const phone = await site.open(canvas.id);
  await choose(phone, 10, 3, 4);
  await phone.getByRole("radio", { name: "Red" }).check();
  await assertAccessible(phone);
  await press(phone, "Paint this pixel");
  await sees(phone, /Next pixel in (5:00|4:\d\d)/);
  await eventually(async () => (await shownColors(projector, 10))[43] === RED);
  await canvas.asHost("PATCH", "", { cooldownSeconds: 0, palette: [BLUE] });
  await press(phone, "Paint this pixel");
  await eventually(async () => (await shownColors(projector, 10))[43] === BLUE);
});

test("with a clock five minutes fast and two tabs, one pixel lands and the other is taken back", async () => {
  const canvas = await createCanvas(site.server, { width: 10, height: 10 });
  const device = await site.device(LAPTOP);
  await device.clock.setSystemTime(Date.now() + 5 * 60_000);
  const tabs = [];
  for (const x of [2, 6]) {
    tabs.push(await openTab(device, canvas.id));
    await showsAsServer(tabs.at(-1), canvas, 10);
    await choose(tabs.at(-1), 10, x, 2);
  }
  // With storage stopped, each tab sends its pixel before either hears an answer.
  await site.server.kill("storage", "SIGSTOP");
  try {
    for (const tab of tabs) await press(tab, "Paint this pixel");
    await eventually(async () => (await shownColors(tabs[1], 10))[26] === BLACK);
  } finally {
    await site.server.kill("storage", "SIGCONT");
  }
  for (const tab of tabs) {
    await sees(tab, /Next pixel in (5:00|4:\d\d)/);
    await showsAsServer(tab, canvas, 10);
  }
  assert.equal((await shownColors(tabs[1], 10)).filter((color) => color !== WHITE).length, 1);
  await tabs[1].reload();
  await sees(tabs[1], /Next pixel in (5:00|4:\d\d)/);
});

test("a page that slept on a dead link while 500 pixels changed says so, and then equals the server", async (context) => {
  const canvas = await createCanvas(site.server, { width: 40, height: 40, cooldownSeconds: 0 });
  const link = await startFaultyLink(context, site.server.port);
  const phone = await site.open(canvas.id, { ...PHONE, baseURL: link.url });
  await canvas.fill(0, 39, 5, 1, RED);
  await showsAsServer(phone, canvas, 40);
  link.lose("requests", "answers");
  link.refusing = true;
  const painter = await site.server.connect();
  const dot = (pixel) => ({ x: pixel % 40, y: Math.floor(pixel / 40), color: hexColor(pixel * 30_011) });
  await Promise.all(Array.from({ length: 500 }, (_, pixel) => canvas.paintOn(painter, dot(pixel))));
  await jumpClock(phone, 10_000);
  await sees(phone, "Reconnecting…");
  link.refusing = false;
  const wokenMs = Date.now();
  await showsAsServer(phone, canvas, 40);
  context.diagnostic(`equal ${Date.now() - wokenMs} ms after the link came back`);

  // After too many changes to replay, it loads the image again.
  link.lose("requests", "answers");
  for (let round = 0; round < 85; round++) await canvas.fill(0, 0, 40, 39, hexColor(round * 1000));
  await jumpClock(phone, 10_000);
  await showsAsServer(phone, canvas, 40);
});

test("the keyboard alone chooses and paints a pixel, and a link opens at it with sharp edges", async () => {
  const canvas = await createCanvas(site.server);
  const laptop = await site.open(canvas.id, LAPTOP);
  await eventually(async () => (await screenOf(laptop)).data.includes(255));
  await surface(laptop).focus();
  for (const key of ["ArrowRight", "Shift+ArrowRight", "ArrowUp", "+", "Enter"]) await laptop.keyboard.press(key);
  await sees(laptop, "Next pixel in");
  assert.equal((await canvas.newestImage()).colorAt(510, 499), BLACK);

  const { link, zoom } = await spotOf(laptop);
  assert.equal(zoom, 40);
  const overlay = await site.open(link.replace("#", "/overlay#"), PROJECTOR);
  await eventually(async () => {
    const screen = await screenOf(overlay);
    const row = Array.from({ length: screen.width }, (_, x) => colorOn(screen, x, screen.height / 2));
    assert.deepEqual([...new Set(row)], [WHITE, BLACK]);
    return row.filter((color) => color === BLACK).length === 40 && row[screen.width >> 1] === BLACK;
  });
  await sees(await site.open(link), "510, 499");
});

test("a pinch and the wheel zoom, and a drag pans without choosing a pixel", async () => {
  const canvas = await createCanvas(site.server);
  const phone = await site.open(canvas.id);
  const whole = await spotOf(phone);
  const box = await surface(phone).boundingBox();
  const session = await phone.context().newCDPSession(phone);
  async function touch(...moments) {
    for (const [index, offsets] of moments.entries()) {
      const touchPoints = offsets.map((x, id) => ({ id, x: box.x + box.width / 2 + x, y: box.y + box.height / 2 }));
      await session.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  await touch([-30, 30], [-60, 60], [-120, 120]);
  const pinched = await spotOf(phone);
  assert.ok(Math.abs(pinched.zoom / whole.zoom - 4) < 0.1, `the zoom went from ${whole.zoom} to ${pinched.zoom}`);
  await touch([0], [50], [100]);
  assert.ok(Math.abs(pinched.x - (await spotOf(phone)).x - 100 / pinched.zoom) < 2);
  await sees(phone, "Choose a pixel");

  const laptop = await site.open(canvas.id, LAPTOP);
  const before = await spotOf(laptop);
  await surface(laptop).hover();
  await laptop.mouse.wheel(0, -500);
  await eventually(async () => (await spotOf(laptop)).zoom > 2 * before.zoom);
});

test("a host fills, bans and rolls back, lifts the ban, freezes and exports", async () => {
  const canvas = await createCanvas(site.server, { width: 10, height: 10, cooldownSeconds: 0 });
  const host = await site.openConsole(canvas);
  const vandal = await site.open(canvas.id);
  await press(host, "Fill");
  await host.getByRole("radio", { name: "Blue" }).check();
  await choose(host, 10, 5, 5);
  await choose(host, 10, 1, 2);
  await press(host, "Fill it");
  await confirm(host, "Fill it");
  await eventually(async () => (await shownColors(vandal, 10)).filter((color) => color === BLUE).length === 20);

  await choose(vandal, 10, 3, 3);
  await press(vandal, "Paint this pixel");
  await press(host, "Inspect");
  await choose(host, 10, 3, 3);
  await sees(host, /Painter [0-9a-f]{6}.*Host's fill/);
  await assertAccessible(host);
  await press(host, "Ban…");
  await host.getByRole("switch", { name: "Also roll back" }).check();
  await press(host, "Ban and roll back");
  await sees(vandal, "The host has banned you");
  await eventually(async () => (await shownColors(vandal, 10))[33] === BLUE);
  await host.getByText("1 banned painter").click();
  await press(host, "Lift ban");
  await button(vandal, "Paint this pixel").waitFor();

  await press(host, "Freeze");
  await sees(vandal, "This canvas is frozen.");
  assert.match(await downloaded(host, () => press(host, "History")), /,rollback,3,3,#2563EB,\r\n$/);
});

test("a wait of hours is shown in hours", async () => {
  const canvas = await createCanvas(site.server, { width: 10, height: 10, cooldownSeconds: 7200 });
  const phone = await site.open(canvas.id);
  await choose(phone, 10, 3, 4);
  await press(phone, "Paint this pixel");
  await sees(phone, /Next pixel in (2:00:00|1:59:\d\d) One pixel every 2 hours/);
  await canvas.asHost("PATCH", "", { cooldownSeconds: 60 });
  await sees(phone, "One pixel every minute.");
});
