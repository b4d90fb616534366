// A board's pages as the tests use them.
import assert from "node:assert/strict";
import { eventually } from "../system/harness.js";
import { fill, pickFromMenu, press } from "./browser.js";

export const ASK = "Your question or comment";
export const row = (page, text) => page.getByRole("article", { name: text });
export const texts = (page) => page.locator(".post-text").allTextContents();
export const pick = (post, entry) => pickFromMenu(post, "More actions", entry);

export async function ask(page, text) {
  await fill(page, ASK, text);
  await press(page, "Send");
  await row(page, text).waitFor();
}

/** Waits until the page's posts are these, in this order. */
export const lists = (page, ...expected) =>
  eventually(async () => {
    assert.deepEqual(await texts(page), expected);
    return true;
  });
