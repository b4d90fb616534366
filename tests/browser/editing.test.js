// The form for a poll stores what it shows, and speaks the host's language.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../system/harness.js";
import { fill, LAPTOP, pasteInto, press, sees, useSite } from "./browser.js";
import { importSource } from "./source.js";

const site = useSite();
const fieldsOf = async ({ id }) => (await site.server.node(id)).fields;
const wallClock = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString().slice(0, 16);

async function openEditor(settings) {
  const poll = await site.createPoll(settings);
  const host = await site.openConsole(poll, { timezoneId: "UTC" });
  await press(host, "Edit");
  await host.getByText("More settings").click();
  return { poll, host };
}

test("a pasted list loses its bullets and numbers, and nothing else", async () => {
  const { listedIn } = await importSource("poll/host/pastedList.ts");
  for (const [pasted, entries = pasted.split("\n"), isScale] of [
    ["• Soup\r\n• Salad\r\n", ["Soup", "Salad"]],
    ["- [ ] Soup\n* Salad", ["Soup", "Salad"]],
    ["1.\tSoup\n2.\t3 beans", ["Soup", "3 beans"]],
    ["a) Soup\n\nb) Salad", ["Soup", "Salad"]],
    ["١. أ\n٢. ب", ["أ", "ب"]],
    ["①Soup\n② Salad", ["Soup", "Salad"]],
    ["i. Soup\nii. Salad", ["Soup", "Salad"]],
    ["1.Soup\n2.Salad", ["Soup", "Salad"]],
    ["A. Lincoln\nB. Obama"],
    ["-5\n-3"],
    ["1.5\n2.5"],
    ["J. Smith\nK. Jones"],
    ["- 5\n5"],
    ["1. Bad\n2. Good", undefined, true],
  ])
    assert.deepEqual(listedIn(pasted, isScale), entries);
});

test("a question keeps its line breaks, a conversion's Enter stays in its field, and refusals are in plain words", async () => {
  const host = await site.open("./", LAPTOP);
  await host.getByRole("button", { name: "New poll" }).click();
  await fill(host, "Question", "What prints?\n  x = 1");
  await pasteInto(host, "Option 1", "1. Yes\n2. No\n3. Yes");
  const first = host.getByLabel("Option 1", { exact: true });
  await first.focus();
  await first.dispatchEvent("keydown", { key: "Enter", keyCode: 229, bubbles: true });
  assert.ok(
    await first.evaluate(
      (field) => new Promise((resolve) => setTimeout(() => resolve(document.activeElement === field))),
    ),
  );
  await press(host, "Create");
  await sees(host, "Two options look the same: “Yes”.");
  await fill(host, "Option 3", "YES");
  await press(host, "Create");
  await host.waitForURL(/\/host/);
  const projector = await site.open(host.url().replace(/host.*/, "present"));
  assert.equal(await projector.getByRole("heading").innerText(), "What prints?\n  x = 1");
});

test("choosing invite codes stores what the form then shows", async () => {
  const { poll, host } = await openEditor();
  await host.getByLabel("Who may vote").selectOption("invite");
  const [results, changeable] = [
    host.getByLabel("The audience sees results"),
    host.getByLabel("Voters can change their answer"),
  ];
  assert.deepEqual([await results.inputValue(), await changeable.isChecked()], ["afterClose", false]);
  await results.selectOption("live");
  await changeable.check();
  await press(host, "Save");
  const stored = await eventually(async () => [await fieldsOf(poll)].find(({ voting }) => voting === "invite"));
  assert.deepEqual([stored.results, stored.changeable], ["live", true]);
});

test("a closing time in the past is not saved, and a later one says that it reopens", async () => {
  const { poll, host } = await openEditor({ closesAt: `${wallClock(-1)}:00Z` });
  await fill(host, "Close automatically at", wallClock(-3));
  await sees(host, "That time has already passed.");
  await fill(host, "Close automatically at", wallClock(3));
  await sees(host, "Saving reopens voting");
  await press(host, "Save");
  await eventually(async () => !(await fieldsOf(poll)).closed);
});

test("a link with a full stop after it joins, and a path that is no page says so", async () => {
  const { code } = await site.server.ok("POST", "/api/rooms", { title: "Lecture" });
  const phone = await site.open(`j/${code}.`);
  await sees(phone, "You're in!");
  await phone.goto("no/such/page");
  await sees(phone, "There is nothing at this link");
});

test("passing through Quiz or invite codes never loosens when results show, and Escape keeps the form", async () => {
  const { poll, host } = await openEditor({ results: "hidden" });
  for (const format of ["Quiz", "Ranking"]) await host.getByLabel(format, { exact: true }).check();
  await host.getByLabel("Who may vote").selectOption("invite");
  await host.keyboard.press("Escape");
  assert.equal(await host.getByLabel("The audience sees results").inputValue(), "hidden");
  await press(host, "Save");
  const stored = await eventually(async () => [await fieldsOf(poll)].find(({ kind }) => kind === "ranked"));
  assert.deepEqual([stored.results, stored.changeable], ["hidden", false]);
});
