import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../system/harness.js";
import { button, fill, isChosen, LAPTOP, openTab, press, sees, useSite } from "./browser.js";

const site = useSite();
const source = join(root, "web/src");

test("only its folder, the registry and the protocol's types name a form", () => {
  const forms = readdirSync(join(source, "poll/forms")).filter((name) => !name.includes("."));
  const files = readdirSync(source, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  for (const file of files.filter((name) => !["poll/forms/registry.ts", "api/schemas.ts"].includes(name))) {
    const code = readFileSync(join(source, file), "utf8");
    for (const form of forms.filter((name) => !file.startsWith(`poll/forms/${name}/`)))
      assert.ok(!new RegExp(`"${form}"|/${form}/`).test(code), `${file} names ${form}`);
  }
});

test("a form that the page doesn't know gets a notice in every view, and no ballot", async () => {
  const { id, hostKey } = await site.createPoll();
  const device = await site.device(LAPTOP);
  await device.routeWebSocket(/./, (page) =>
    page.connectToServer().onMessage((message) => page.send(String(message).replaceAll('"single"', '"newer"'))),
  );
  for (const view of ["", `/host#key=${hostKey}`, "/present", "/overlay", "/check"]) {
    const page = await openTab(device, id + view);
    await sees(page, "This page doesn't know this kind of poll");
    assert.doesNotMatch(await page.locator("main").innerText(), /Soup/);
  }
});

test("a participant loads no form's editor or moderation panel", async () => {
  const { id } = await site.createPoll({ kind: "words", options: [] });
  const phone = await site.open(id);
  await button(phone, "Send").waitFor();
  const scripts = await phone.evaluate(() => {
    const urls = performance.getEntriesByType("resource").map(({ name }) => name);
    return Promise.all(urls.filter((url) => url.endsWith(".js")).map(async (url) => (await fetch(url)).text()));
  });
  assert.ok(scripts.join().includes("One answer each"));
  for (const words of ["One choice", "Many choices", "Counting method", "Steps, in order", "Approve each new word"])
    assert.ok(!scripts.join().includes(words), words);
});

test("a quiz that needs every correct answer is one of many choices", async () => {
  const host = await site.open("./", LAPTOP);
  await host.getByRole("button", { name: "New poll" }).click();
  await fill(host, "Question", "Which are soups?");
  await host.getByRole("radio", { name: "Quiz" }).check();
  for (const [index, option] of ["Borscht", "Pho"].entries()) {
    await fill(host, `Option ${index + 1}`, option);
    await host.getByLabel(`Option ${index + 1} is correct`).check();
  }
  await host.getByLabel("Players must choose every correct answer").check();
  await press(host, "Create");
  const phone = await site.open(await host.getByRole("textbox", { name: "Link for the audience" }).inputValue());
  await press(phone, "Pho");
  await isChosen(phone, "Pho");
  await press(phone, "Vote");
  await sees(phone, "Counted");
  await press(host, "Close voting");
  await sees(phone, "Not this time.");
});
