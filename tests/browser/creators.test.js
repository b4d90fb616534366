import assert from "node:assert/strict";
import { test } from "node:test";
import { plenum } from "../system/harness.js";
import { LAPTOP, useSite } from "./browser.js";

const site = useSite(() => ({ args: ["--creators", "accounts"] }));

test("where only accounts create, the home page asks for a token once", async () => {
  const account = async (command) => (await plenum(["account", command, "hosts", "--data", site.server.data])).stdout;
  await account("add");
  const page = await site.open("", LAPTOP);
  const create = page.getByRole("dialog").getByRole("button", { name: "Create" });
  const token = page.getByLabel("Access token");
  await page.getByRole("button", { name: "Create a room" }).click();
  await page.getByLabel("Title").fill("Talk");
  await token.fill("not.a.token");
  await create.click();
  await page.getByRole("dialog").getByText("This token is damaged").waitFor();
  await token.fill(` ${await account("token")}`);
  await create.click();
  await page.waitForURL(/\/host/);

  await page.goto("");
  await page.getByRole("button", { name: "Create a room" }).click();
  assert.match(await token.inputValue(), /^ey/);
});
