// What charts state, and that it can be read.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../system/harness.js";
import { createPoll } from "../system/polls.js";
import { createRoom, question } from "../system/rooms.js";
import { assertHides, PHONE, PROJECTOR, sees, useSite } from "./browser.js";
import { importSource } from "./source.js";

const site = useSite();
const AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"];

/** The words in these elements that are broken over two lines. */
const brokenWords = (page, selector) =>
  page.locator(selector).evaluateAll((elements) =>
    elements.flatMap((element) => {
      const broken = [];
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) {
        for (const { 0: word, index } of walker.currentNode.data.matchAll(/\S+/g)) {
          const range = new Range();
          range.setStart(walker.currentNode, index);
          range.setEnd(walker.currentNode, index + word.length);
          if (range.getClientRects().length > 1) broken.push(word);
        }
      }
      return broken;
    }),
  );

test("shares get the decimals that keep them honest", async () => {
  const socket = await site.server.connect();
  const projector = await site.open("./", PROJECTOR);
  for (const [first, second, shown] of [
    [249, 1, /99\.6%.* 0\.4%/],
    [133, 67, /66\.5%.* 33\.5%/],
    [101, 100, /50\.2%.* 49\.8%/],
    [3, 1, / 75%.* 25%/],
  ]) {
    const poll = await createPoll(site.server, { options: ["A", "B"] });
    await poll.relay(socket, first + second, (number) => ({ choice: [number < first ? 0 : 1] }));
    await projector.goto(`${poll.id}/present`);
    await sees(projector, shown);
  }
});

test("the page spells a tiny signed number as the server does", async () => {
  const { canonical } = await importSource("check/statement.ts");
  assert.equal(
    canonical({ mean: 1e-7, size: 2 ** 40, third: 1 / 3 }),
    '{"mean":0.0000001,"size":1099511627776,"third":0.3333333333333333}',
  );
});

test("a ranking that only list order would decide is called a tie", async () => {
  const { id } = await site.createPoll({ kind: "ranked", options: ["Ayes", "Noes"] });
  for (const first of [0, 0, 1, 1]) await site.vote(id, { choice: [first, 1 - first] });
  const projector = await site.open(`${id}/present`, PROJECTOR);
  await sees(projector, /Tie: Ayes, Noes.*Ayes 2 votes 50% Noes 2 votes 50%/);
  await assertHides(projector, "icon-trophy");
});

test("two rounds of a scale keep their numbers, share an axis, and can be read on every screen", async () => {
  const room = await createRoom(site.server);
  const rounds = [await room.add({ ...question, kind: "scale", options: AGREEMENT, shown: true })];
  for (const step of [0, 1, 2, 3, 4]) await site.vote(rounds[0], { choice: [step] });
  while (rounds.length < 3) rounds.push((await room.call("POST", "/rounds", { item: rounds[0] })).id);
  await site.server.ok("DELETE", `/api/polls/${rounds[1]}`, undefined, room.hostKey);
  for (const step of [0, 4]) await site.vote(rounds[2], { choice: [step] });

  const pages = [
    await site.open(`${room.id}/present`, PROJECTOR),
    await site.open(`${room.id}/overlay`, { viewport: { width: 1920, height: 1080 } }),
    await site.open(room.id),
  ];
  for (const page of pages) {
    await sees(page, /50%.*Round 1.*20%.*Median Neutral/);
    await eventually(async () => {
      const [later, earlier] = await Promise.all(
        [0, 1].map((round) => page.locator(".round").nth(round).locator(".fill").first().boundingBox()),
      );
      return Math.abs(later.width / earlier.width - 2.5) < 0.1;
    });
    assert.deepEqual(await brokenWords(page, ".round"), []);
  }
  const fontPx = await pages[1]
    .locator(".bar-label")
    .first()
    .evaluate((label) => parseFloat(getComputedStyle(label).fontSize));
  assert.ok(fontPx >= 20, `${fontPx}`);
});

test("no built-in scale breaks a word on a phone", async () => {
  const phone = await site.open("./", PHONE);
  for (const options of [AGREEMENT, [..."0123456789", "10"]]) {
    const { id } = await site.createPoll({ kind: "scale", options });
    for (const step of [0, 1, 1, 2, 3, 4]) await site.vote(id, { choice: [step] });
    await phone.goto(id);
    await sees(phone, "6 voters");
    assert.deepEqual(await brokenWords(phone, "main"), []);
  }
});

test("an empty cloud and an empty leaderboard say why they are empty", async () => {
  const room = await createRoom(site.server);
  const cloud = await room.add({ type: "poll", kind: "words", title: "Mood?", approval: true });
  await room.change({ current: cloud });
  await site.vote(cloud, { text: "calm" });
  const projector = await site.open(`${room.id}/present`, PROJECTOR);
  await sees(projector, "The host hasn't shown any answers yet 1 voter");
  await room.edit(await room.add({ ...question, correct: [0], shown: true }), { closed: true });
  await room.change({ screen: "leaderboard" });
  await sees(projector, "No scores after 1 question: nobody answered.");
});

test("turning on approval puts no unreviewed word on the stream, not even for a moment", async () => {
  const poll = await createPoll(site.server, { kind: "words" });
  await poll.cast({ text: "unreviewed" });
  const overlay = await site.open(`${poll.id}/overlay`, PROJECTOR);
  await sees(overlay, "1 voter");
  await overlay.evaluate(() => {
    window.everShown = "";
    new MutationObserver(() => (window.everShown += document.body.textContent)).observe(document.body, {
      childList: true,
      subtree: true,
    });
  });
  await poll.edit({ approval: true });
  await sees(overlay, "1 answer not shown");
  assert.doesNotMatch(await overlay.evaluate(() => window.everShown), /unreviewed/);
});

test("the longest nickname is shown whole", async () => {
  const room = await createRoom(site.server);
  const voter = await site.server.voter();
  await room.call("PUT", "/nickname", { nickname: "Wandering Wombat Wizards" }, voter);
  const id = await room.add({ ...question, correct: [0], shown: true });
  await site.server.ok("POST", `/api/polls/${id}/votes`, { choice: [0], room: room.id }, voter);
  await room.edit(id, { closed: true });
  await room.change({ screen: "leaderboard" });
  for (const page of [await site.open(`${room.id}/present`, PROJECTOR), await site.open(room.id)])
    assert.ok(await page.locator(".player bdi").evaluate((name) => name.scrollWidth <= name.clientWidth));
});
