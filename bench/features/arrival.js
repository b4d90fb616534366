// Round trips from a QR code's link to the question and to "Counted", for an empty Chromium behind a delaying proxy.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { launchBrowser, PHONE } from "../../tests/browser/browser.js";
import { createRoom, question } from "../../tests/system/rooms.js";
import { median, withServer } from "../tools.js";

/** Long, so that the browser's own work is a small part of one. */
const ROUND_TRIP_MS = 1000;
const RUNS = 3;

/** Passes on bytes and the close in order, half a round trip after they came or after `openMs`, whichever is later. */
function relay(from, to, openMs) {
  let passed = Promise.resolve();
  const later = (act) => {
    const delayMs = Math.max(openMs - performance.now(), 0) + ROUND_TRIP_MS / 2;
    const due = new Promise((resolve) => setTimeout(resolve, delayMs));
    passed = passed.then(() => due).then(act);
  };
  from.on("data", (bytes) => later(() => to.write(bytes)));
  from.on("error", () => {}).on("close", () => later(() => to.end()));
}

/** A new connection carries nothing for its first round trip. */
async function startDelayingProxy(serverPort) {
  const proxy = createServer({ noDelay: true }, (browser) => {
    const server = connect({ port: serverPort, host: "127.0.0.1", noDelay: true });
    proxy.opened++;
    relay(browser, server, performance.now() + ROUND_TRIP_MS);
    relay(server, browser, 0);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return Object.assign(proxy, { opened: 0 });
}

/** Runs in the page. Taps the first option as soon as it is there, and notes the times since the navigation began. */
function voteAtOnce() {
  globalThis.times = new Promise((resolve) => {
    let questionMs;
    new MutationObserver(() => {
      const option = document.querySelector(".options button");
      if (option && !questionMs) {
        questionMs = performance.now();
        option.click();
      }
      if (document.querySelector(".receipt .success")) resolve([questionMs, performance.now()]);
    }).observe(document, { childList: true, subtree: true, attributes: true });
  });
}

async function arrive(browser, server, id) {
  const proxy = await startDelayingProxy(server.port);
  const phone = await browser.newContext(PHONE);
  await phone.addInitScript(voteAtOnce);
  const page = await phone.newPage();
  await page.goto(`http://127.0.0.1:${proxy.address().port}/${id}`, { waitUntil: "commit" });
  const [asked, counted] = (await page.evaluate(() => globalThis.times)).map((ms) => ms / ROUND_TRIP_MS);
  await phone.close();
  proxy.close();
  return { asked, counted, connections: proxy.opened };
}

export default function measure() {
  return withServer(async (server) => {
    const poll = await server.ok("POST", "/api/polls", { title: question.title, options: question.options });
    const room = await createRoom(server);
    await room.change({ current: await room.add(question) });
    const browser = await launchBrowser();
    const rows = [];
    try {
      for (const [link, { id }] of Object.entries({ "a poll's link": poll, "a room's link": room })) {
        const runs = [];
        while (runs.length < RUNS) runs.push(await arrive(browser, server, id));
        const usual = (figure) => median(runs.map((run) => run[figure]));
        rows.push(
          { name: `${link}: to the question`, value: usual("asked"), unit: "round trips", target: 4.5 },
          { name: `${link}: to "Counted"`, value: usual("counted"), unit: "round trips", target: 7 },
          { name: `${link}: connections`, value: usual("connections") },
        );
      }
    } finally {
      await browser.close();
    }
    return rows;
  });
}
