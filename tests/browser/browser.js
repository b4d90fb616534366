// Drives Debian's Chromium against a real server. Each device is a browser context, and so a voter, of its own.
import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { eventually, startServer } from "../system/harness.js";

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1280, height: 800 } };
export const PROJECTOR = { viewport: { width: 1280, height: 720 } };

/** A name for 127.0.0.1 that, like a LAN address and unlike loopback, is not a secure context. */
export const LAN_HOST = "classroom.test";

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: [`--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`],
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
      const context = await site.browser.newContext({ baseURL: `${site.server.url}/`, reducedMotion: "reduce", locale: "en-GB", ...options });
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
    createPoll: (settings) => site.server.ok("POST", "/api/polls", { title: "Lunch?", options: ["Soup", "Salad", "Pie"], ...settings }),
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

const visibleText = async (page) => (await page.evaluate(() => document.body.innerText)).replace(/\s+/g, " ");

/** Waits until the page's visible text, with each run of white space as one space, holds a string or matches a pattern. */
export const sees = (page, wanted) =>
  eventually(async () => {
    const text = await visibleText(page);
    assert.ok(typeof wanted === "string" ? text.includes(wanted) : wanted.test(text), `${wanted} is not in: ${text}`);
    return true;
  });

export async function assertHides(page, unwanted) {
  assert.ok(!(await page.content()).includes(unwanted), `the page holds ${unwanted}`);
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(grave.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`)), [], page.url());
}
