// Drives Debian's Chromium against a real server. Each device is a browser context, and so a voter, of its own.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before } from "node:test";
import axe from "axe-core";
import jsQR from "jsqr";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { eventually, startServer } from "../system/harness.js";

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1280, height: 800 } };
export const PROJECTOR = { viewport: { width: 1280, height: 720 } };

/** How long a screen must have stood before a press may do what can't be undone. */
export const DWELL_MS = 1100;

/** A name for 127.0.0.1 that, like a LAN address and unlike loopback, is not a secure context. */
const LAN_HOST = "classroom.test";

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--disable-gpu", `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`],
  });
}

/**
 * Gives a test file a server and a browser. A test fails if one of its pages throws, breaks the content security
 * policy, or asks another origin for anything.
 */
export function useSite(serverOptions) {
  const contexts = [];
  const faults = [];
  const site = {
    async device(options = PHONE) {
      const context = await site.browser.newContext({
        baseURL: `${site.server.url}/`,
        reducedMotion: "reduce",
        locale: "en-GB",
        ...options,
      });
      const { origin } = new URL(options.baseURL ?? site.server.url);
      context.setDefaultTimeout(20_000);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
      context.on("request", (request) => new URL(request.url()).origin === origin || faults.push(request.url()));
      contexts.push(context);
      return context;
    },
    async open(path, options) {
      return openTab(await site.device(options), path);
    },
    createPoll: (settings) =>
      site.server.ok("POST", "/api/polls", { title: "Lunch?", options: ["Soup", "Salad", "Pie"], ...settings }),
    openConsole: ({ id, hostKey }, options) => site.open(`${id}/host#key=${hostKey}`, { ...LAPTOP, ...options }),
    /** A device's options for reaching the server as over a LAN. */
    onLan: (options) => ({ ...options, baseURL: `http://${LAN_HOST}:${site.server.port}/` }),
    vote: async (id, ballot) => site.server.ok("POST", `/api/polls/${id}/votes`, ballot, await site.server.voter()),
    tallyOf: async (id, hostKey) => (await site.server.ok("GET", `/api/polls/${id}`, undefined, hostKey)).tally,
  };
  before(async () => {
    site.server = await startServer(await serverOptions?.());
    site.browser = await launchBrowser();
  });
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(() => Promise.all([site.browser?.close(), site.server?.stop()]));
  return site;
}

export async function openTab(context, path) {
  const page = await context.newPage();
  await page.goto(path);
  return page;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const press = (page, name) => button(page, name).click();

/** Sets a loaded page's clock forward. Playwright's own clock could not clear the timers that the page has set already. */
export const jumpClock = (page, ms) =>
  page.evaluate((ms) => {
    const before = Date.now;
    Date.now = () => before() + ms;
  }, ms);

/** Runs in the page. Gives up after a second, so that the caller can report the text, or go on after a navigation. */
async function textOnceItHolds(wanted) {
  for (let tries = 0; ; tries++) {
    const text = document.body.innerText.replace(/\s+/g, " ");
    const holds = typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
    if (holds || tries === 40) return { holds, text };
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}

/** Waits until the page's visible text, with each run of white space as one space, holds a string or matches a pattern. */
export const sees = (page, wanted) =>
  eventually(async () => {
    const { holds, text } = await page.evaluate(textOnceItHolds, wanted);
    assert.ok(holds, `${wanted} is not in: ${text}`);
    return true;
  });

export async function assertHides(page, unwanted) {
  assert.ok(!(await page.content()).includes(unwanted), `the page holds ${unwanted}`);
}

/** Runs axe-core in the light theme, and its contrast rule again in the dark one. */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    const violations = [];
    for (const [theme, runOnly] of [["dark", ["color-contrast"]], ["light"]]) {
      document.documentElement.dataset.theme = theme;
      violations.push(
        ...(await window.axe.run({ resultTypes: ["violations"], ...(runOnly && { runOnly }) })).violations,
      );
    }
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  });
  assert.deepEqual(faults, [], `${page.url()}\n${faults.join("\n")}`);
}

/** Answers the dialog that asks before something that can't be undone. */
export const confirm = (page, name) => press(page.getByRole("dialog"), name);

export async function pickFromMenu(page, menu, entry) {
  await page.getByLabel(menu, { exact: true }).click();
  await press(page, entry);
}

export const isChosen = (page, name) => page.getByRole("button", { name, pressed: true }).waitFor();

export const fill = (page, label, text) => page.getByLabel(label, { exact: true }).fill(text);

export async function pasteInto(page, label, text) {
  await page.getByLabel(label, { exact: true }).evaluate((input, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", pasted);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** Resolves with the text of the file that `start` makes the page save. */
export async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return readFileSync(await download.path(), "utf8");
}

/** Reads the QR code in an element from a screenshot, as a phone's camera would. */
export async function scan(element) {
  const { data, width, height } = PNG.sync.read(await element.screenshot());
  return jsQR(data, width, height)?.data;
}
