// A real EventSource on another site, behind deploy/nginx.conf.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createCanvas } from "../system/canvases.js";
import { proxiedServerFor } from "../system/deployed.js";
import { eventually } from "../system/harness.js";
import { launchBrowser } from "./browser.js";

test("an EventSource outlives a restart behind nginx, and goes on where it stopped", async (t) => {
  const [{ server, base }, browser] = await Promise.all([proxiedServerFor(t), launchBrowser()]);
  t.after(() => browser.close());
  const canvas = await createCanvas(server, { cooldownSeconds: 0 });
  const page = await browser.newPage({ ignoreHTTPSErrors: true });
  await page.goto(`${server.url}/healthz`);
  const seen = await page.evaluateHandle((url) => {
    const seen = { source: new EventSource(url), messages: [], errors: 0 };
    seen.source.onmessage = ({ data }) => seen.messages.push(JSON.parse(data));
    seen.source.onerror = () => seen.errors++;
    return seen;
  }, `${base}api/watch?node=${canvas.id}/pixels`);
  const state = () =>
    seen.evaluate(({ source, ...rest }) => ({ ...rest, stopped: source.readyState === source.CLOSED }));
  await eventually(async () => (await state()).messages.length === 1);

  await server.halt();
  await eventually(async () => (await state()).errors >= 2); // the stream's end, and then nginx's own answer
  assert.equal((await state()).stopped, false);
  await server.start();
  await canvas.paint(await server.voter(), 1, 0, "#123456");
  await eventually(async () => (await state()).messages.at(-1).fields[1] === "#123456");
  assert.equal((await state()).messages.filter(({ snapshot }) => snapshot).length, 1);
});
