import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../system/harness.js";
import { createRoom } from "../system/rooms.js";
import {
  assertHides,
  button,
  confirm,
  downloaded,
  fill,
  isChosen,
  LAPTOP,
  pasteInto,
  PHONE,
  press,
  PROJECTOR,
  scan,
  sees,
  useSite,
} from "./browser.js";

const site = useSite();

test("a scan and one tap cast a vote, and no kind of item needs over 80 kB", async (context) => {
  const room = await createRoom(site.server, { title: "Lecture" });
  for (let count = 0; count < 70; count++)
    await room.add({ type: "poll", title: `Earlier ${count}`, options: ["Yes", "No"], shown: true });
  const firstActs = [
    [
      { type: "poll", options: ["Yes", "No"] },
      (phone) =>
        button(phone, "Yes")
          .tap()
          .then(() => sees(phone, "Counted")),
    ],
    [{ type: "board" }, (phone) => sees(phone, "No posts yet")],
    [{ type: "canvas", width: 64, height: 64 }, (phone) => sees(phone, "Choose a pixel")],
  ];
  for (const [item, act] of firstActs) {
    const id = await room.add({ title: "Ready?", ...item });
    await room.change({ current: id });
    // Browsers take brotli only in a secure context, so this is the larger, gzipped load.
    for (const link of [room.id, `j/${room.code}`]) {
      const phone = await site.open(link, site.onLan(PHONE));
      await act(phone);
      const loads = await phone.evaluate(() => performance.getEntries().flatMap((entry) => entry.transferSize ?? []));
      const bytes = loads.reduce((sum, size) => sum + size);
      context.diagnostic(`${item.type}: ${bytes} bytes in ${loads.length} requests, headers included`);
      assert.ok(bytes > 20_000 && bytes <= 80_000, `${item.type}: ${bytes} bytes`);
    }
  }
});

test("ticks, focus and rows stay put while votes pour in, and only one's own ballot is announced", async () => {
  const { id } = await site.createPoll({ kind: "multiple" });
  const phone = await site.open(id);
  await sees(phone, "0 voters");
  await button(phone, "Salad").focus();
  await phone.keyboard.press("Space");
  const places = () => Promise.all(["Soup", "Salad", "Pie", "Vote"].map((name) => button(phone, name).boundingBox()));
  const announcements = () => phone.locator("[role=status], [role=alert], [aria-live]").allInnerTexts();
  const before = [await places(), await announcements()];
  for (let count = 0; count < 50; count++) await site.vote(id, { choice: [2] });
  await sees(phone, "Pie 50 votes 100%");
  assert.deepEqual([await places(), await announcements()], before);

  for (const key of ["Tab", "Enter", "Tab", "Enter"]) await phone.keyboard.press(key);
  await phone.getByRole("status").getByText("Counted").waitFor();
  await sees(phone, "51 voters");
  assert.match(
    await phone.getByRole("list", { name: "Options" }).ariaSnapshot(),
    /button "Salad" \[pressed\]\s+- text: 1 vote 2%/,
  );
});

test("the page counts length as the server does, and shows any text as it was written", async () => {
  const title = '<b>x</b> "{{title}}" & مرحبا';
  const { id } = await site.createPoll({ title, kind: "words", options: [] });
  const phone = await site.open(id);
  assert.equal(await phone.getByRole("heading").innerText(), title);
  await fill(phone, "Your answer", "😜".repeat(61));
  await sees(phone, "1 character too long");
  await assert.rejects(site.vote(id, { text: "😜".repeat(61) }), /60/);
  for (const word of ["😜".repeat(60), "e\u0301".repeat(60), "👨‍👩‍👧‍👦", "<i>y</i>", "شكرا!"]) {
    await fill(phone, "Your answer", word);
    await press(phone, "Send");
    await phone.getByRole("list", { name: "Results" }).getByText(word.normalize(), { exact: true }).waitFor();
  }
  assert.equal(await phone.getByLabel("Your answer").evaluate((input) => getComputedStyle(input).direction), "rtl");

  const overlay = await site.open(`${id}/overlay`, PROJECTOR);
  await sees(overlay, "once the host turns on approval");
  await assertHides(overlay, "شكرا");
});

test("a ranking is tapped in order, survives a reload, and its transfers show round by round", async () => {
  const { id } = await site.createPoll({ kind: "ranked", results: "afterVote" });
  for (const first of [0, 0, 1, 1]) await site.vote(id, { choice: [first] });
  const phone = await site.open(id);
  await sees(phone, "4 voters · Results appear once you have voted.");
  for (const name of ["Soup", "Pie", "Salad", "Soup", "Vote"]) await phone.getByRole("button", { name }).click();
  await sees(
    phone,
    "Leading: Salad by instant runoff Soup 2 votes 40% Salad 3 votes 60% Pie out after round 1 1 vote 20%",
  );
  await phone.reload();
  await isChosen(phone, /Pie.*choice number 1/);
  for (const table of ["Every round", "Head to head"]) await phone.getByText(table).click();
  await sees(phone, /Round 1 Round 2 Soup 2 2 Salad 2 3 Pie 1 out.*Salad 3 ?, wins – 2 ?, wins/);
});

test("a last round that an earlier one decides is drawn as a draw, with the reason", async () => {
  const { id } = await site.createPoll({ kind: "ranked" });
  for (const choice of [
    [0, 1],
    [0, 1],
    [1, 0],
    [2, 1, 0],
  ])
    await site.vote(id, { choice });
  await sees(
    await site.open(`${id}/present`, PROJECTOR),
    /Soup 2 votes 50% Salad 2 votes 50% Pie out after round 1.*Round 2: a tie for last between Soup, Salad/,
  );
});

test("a long ranking and a long list fit the projector", async () => {
  const options = Array.from({ length: 25 }, (_, index) => `Candidate with a long name, number ${index + 1}`);
  const projector = await site.open("./", PROJECTOR);
  for (const settings of [{ kind: "single" }, { kind: "ranked" }, { kind: "ranked", method: "schulze" }]) {
    const { id } = await site.createPoll({ options, ...settings });
    await site.vote(id, { choice: [24] });
    await projector.goto(`${id}/present`);
    await sees(projector, "1 voter");
    await eventually(() =>
      projector
        .locator(".fit")
        .evaluate(
          (frame) => frame.scrollHeight <= frame.clientHeight + 1 && frame.scrollWidth <= frame.clientWidth + 1,
        ),
    );
  }
});

test("invites are printed and downloaded, opening a link doesn't spend it, and each votes once", async () => {
  const { id, hostKey } = await site.createPoll({ voting: "invite" });
  const host = await site.openConsole({ id, hostKey });
  await fill(host, "How many", "3");
  await press(host, "Make codes");
  const csv = await downloaded(host, () => press(host, "Download all as CSV"));
  await host.evaluate(() => (window.print = () => {}));
  await press(host, "Print slips");
  await host.locator(".slip").first().waitFor({ state: "attached" });
  await host.emulateMedia({ media: "print" });
  const link = await scan(host.locator(".slip").first());
  const typedCode = await host.locator(".slip code").last().innerText();
  assert.ok(csv.includes(link) && csv.includes(typedCode));
  await host.emulateMedia({ media: "screen" });

  const [mailScanner, voter] = await Promise.all([site.open(link), site.open(link)]);
  await sees(mailScanner, "Tap your answer");
  await press(voter, "Soup");
  await sees(voter, "Counted");
  await press(mailScanner, "Pie");
  await sees(mailScanner, "Not counted.");
  await fill(mailScanner, "Your invite code", typedCode.toLowerCase());
  await press(mailScanner, "Pie");
  await sees(mailScanner, "Counted");
  await press(host, "Revoke all unused");
  await confirm(host, "Revoke all unused");
  await sees(host, "3 made · 2 used · 1 revoked");

  await voter.getByRole("link", { name: "Check my vote" }).click();
  await sees(voter, "once the results are shown");
  await site.server.ok("PATCH", `/api/polls/${id}`, { closed: true }, hostKey);
  await sees(voter, /Your vote is in the count.*The count is final/);
});

test("check my vote passes for every kind, without crypto.subtle", async () => {
  const phone = await site.open("./", site.onLan(PHONE));
  const kinds = [
    [{ kind: "scale", options: ["1", "2", "3"] }, { choice: [0] }, () => press(phone, "2")],
    [
      { kind: "multiple", title: 'Say "é"\\ 😜' },
      { choice: [0] },
      () =>
        press(phone, "Pie")
          .then(() => press(phone, "Soup"))
          .then(() => press(phone, "Vote")),
    ],
    [{ kind: "ranked" }, { choice: [1, 0] }, () => press(phone, "Pie").then(() => press(phone, "Vote"))],
    [
      { kind: "words", options: [] },
      { text: "café" },
      () => fill(phone, "Your answer", " Cafe\u0301 ").then(() => press(phone, "Send")),
    ],
  ];
  for (const [settings, otherBallot, vote] of kinds) {
    const { id } = await site.createPoll(settings);
    for (let count = 0; count < 2; count++) await site.vote(id, otherBallot);
    await phone.goto(id);
    await vote();
    await phone.getByRole("link", { name: "Check my vote" }).click();
    await sees(phone, /Your vote is in the count.*3 of 3 ballots/);
  }
});

test("check my vote names a changed ballot, a wrong proof, a rewritten log and another key", async () => {
  const { id } = await site.createPoll();
  for (let count = 0; count < 4; count++) await site.vote(id, { choice: [0] });
  const phone = await site.open(id);
  await press(phone, "Pie");
  await phone.getByRole("link", { name: "Check my vote" }).click();
  await sees(phone, "Your vote is in the count");
  await site.vote(id, { choice: [1] });
  await eventually(async () => (await site.tallyOf(id)).size === 6);

  const otherHash = (await site.tallyOf((await site.createPoll()).id)).root;
  const basePoint = `58${"66".repeat(31)}`;
  const lies = [
    ["**/consistency?*", ({ proof }) => ({ proof: [otherHash, ...proof.slice(1)] }), ["Nothing in the log"]],
    [
      "**/proof?*",
      ({ leaf }) => ({ leaf: leaf.replace("[2]", "[0]") }),
      ["The log has your ballot", "That ballot is part"],
    ],
    ["**/proof?*", ({ proof }) => ({ proof: [otherHash, ...proof.slice(1)] }), ["That ballot is part"]],
    ["**/api/server", () => ({ key: basePoint }), ["The server signed"]],
  ];
  for (const [url, changesTo, failures] of lies) {
    await phone.route(url, async (route) => {
      const honest = await (await route.fetch()).json();
      await route.fulfill({ json: { ...honest, ...changesTo(honest) } });
    });
    await phone.reload();
    await sees(phone, "This count doesn't check out");
    const failed = await phone.getByRole("listitem").filter({ hasText: "Failed:" }).allInnerTexts();
    assert.deepEqual(
      failed.map((text, index) => text.includes(failures[index])),
      failures.map(() => true),
      `${failed}`,
    );
    await phone.unroute(url);
  }
  await phone.reload();
  await sees(phone, /Your vote is in the count.*Nothing in the log was rewritten/);
});

test("withholding a new poll's results takes it off the home page", async () => {
  const host = await site.open("./", LAPTOP);
  await host.getByRole("button", { name: "New poll" }).click();
  await fill(host, "Question", "Kept quiet?");
  await pasteInto(host, "Option 1", "Yes\nNo");
  const listed = host.getByRole("switch", { name: /on the home page/ });
  await listed.check();
  await host.getByLabel("The audience sees results").selectOption("hidden");
  await sees(host, "Only for a poll with live results");
  assert.deepEqual([await listed.isChecked(), await listed.isDisabled()], [false, true]);
  await press(host, "Create");
  await host.waitForURL(/\/host/);
  const { fields } = await site.server.node(new URL(host.url()).pathname.split("/")[1]);
  assert.deepEqual([fields.results, fields.public], ["hidden", false]);
});
