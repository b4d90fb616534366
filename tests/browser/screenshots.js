// Usage: node tests/browser/screenshots.js
// Draws docs/images again from the sample room.
import { root, sleep, startServer, subscribe } from "../system/harness.js";
import { LAPTOP, launchBrowser, openTab, PHONE, press, PROJECTOR, sees } from "./browser.js";
import { createSampleRoom } from "./sample.js";

const AUDIENCE_SIZE = 160;
const SETTLE_MS = 900;

const server = await startServer({ args: ["--public-url", "https://vote.example.org/"] });
const browser = await launchBrowser();

async function open(path, options) {
  return openTab(await browser.newContext({ baseURL: `${server.url}/`, reducedMotion: "reduce", ...options }), path);
}

const capture = (page, name) =>
  sleep(SETTLE_MS).then(() => page.screenshot({ path: name && `${root}docs/images/${name}.png` }));

/** Saves several captures as one picture. */
async function arrange(name, images, columns, width) {
  const page = await browser.newPage({ viewport: { width, height: 100 } });
  const frames = images.map((image) => `<img src="data:image/png;base64,${image.toString("base64")}">`);
  await page.setContent(`<style>
    body { display: grid; grid-template-columns: repeat(${columns}, 1fr); gap: 20px; margin: 0 }
    img { box-sizing: border-box; width: 100%; border: 1px solid #85869f; border-radius: 18px }
  </style>${frames.join("")}`);
  await page.screenshot({ path: `${root}docs/images/${name}.png`, fullPage: true, omitBackground: true });
}

try {
  const room = await createSampleRoom(server);
  const { items } = room;
  for (let count = 0; count < AUDIENCE_SIZE; count++)
    await subscribe(await server.connect(), `poll/presence/${room.id}`);
  const phone = await open(room.id, PHONE);
  const projector = await open(`${room.id}/present`, PROJECTOR);
  const host = await open(`${room.id}/host#key=${room.hostKey}`, LAPTOP);
  await projector.locator(".idle").waitFor();

  const phones = [];
  await room.change({ current: items.single });
  await press(phone, "Slow builds and tests");
  phones.push(await capture(phone));
  await capture(projector, "projector");
  const overlay = await open(`${room.id}/overlay`, { ...PROJECTOR, colorScheme: "dark" });
  await sees(overlay, "voters");
  await sleep(SETTLE_MS);
  await overlay.screenshot({ path: `${root}docs/images/overlay.png`, omitBackground: true });

  await room.change({ current: items.ranked });
  for (const name of ["Kyoto", "Lisbon"]) await press(phone, name);
  phones.push(await capture(phone));
  await capture(host, "console");

  const screens = [];
  await projector.emulateMedia({ colorScheme: "dark" });
  for (const body of [
    { screen: "join" },
    { current: items.words },
    { current: items.ranked },
    { screen: "leaderboard" },
  ]) {
    await room.change(body);
    screens.push(await capture(projector));
  }
  await arrange("charts", screens, 2, 1600);

  await room.change({ current: items.board });
  await phone.emulateMedia({ colorScheme: "dark" });
  phones.push(await capture(phone));
  await phone.emulateMedia({ colorScheme: "light" });
  await phone.goto(`${items.single}/check`);
  await sees(phone, "Your vote is in the count");
  phones.push(await capture(phone));
  await arrange("phones", phones, phones.length, 1628);
} finally {
  await browser.close();
  await server.stop();
}
