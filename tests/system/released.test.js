// Data and audit files that earlier releases wrote. tests/released/make.js made each folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { scratch } from "./fixtures.js";
import { eventually, plenum, root, startServer } from "./harness.js";
import { hostedRoom } from "./rooms.js";

const path = scratch();

describe("the release of store format 1", () => {
  const folder = join(root, "tests/released/format-1");
  const saved = JSON.parse(readFileSync(join(folder, "saved.json")));
  let server;
  before(async () => {
    mkdirSync(path("data"), { mode: 0o700 });
    execFileSync("tar", ["--no-same-owner", "-xzf", join(folder, "data.tar.gz"), "-C", path("data")]);
    server = await startServer({ data: path("data") });
  });
  after(() => server.stop());
  const call = (method, { id, hostKey }, below, body) => server.ok(method, `/api/polls/${id}${below}`, body, hostKey);

  test("its audit files verify, and a recount leaves each final tally as it was signed", async () => {
    for (const [name, poll] of Object.entries(saved.polls)) {
      const file = join(folder, `${name}.jsonl`);
      const { status, stdout, stderr } = await plenum(["verify", file]);
      assert.equal(status, 0, stderr);
      if (name === "scale") assert.match(stdout, /Mean 0.666/, "by its labels, though 1.666 was signed");
      if (name === "ranked") assert.match(stdout, /Tie between A, B/);
      await call("PATCH", poll, "", { maxVotersPerAddress: 9 });
      await eventually(async () =>
        JSON.parse((await plenum(["status", "--data", path("data")])).stdout).stages.every(({ lag }) => !lag),
      );
      assert.equal(await call("GET", poll, "/audit"), readFileSync(file, "utf8"));
    }
  });

  test("a word that it hid can be shown again", async () => {
    await call("PUT", saved.polls.words, "/words", { text: "½ rude", state: "shown" });
    await eventually(async () => (await call("GET", saved.polls.words, "")).tally.withheld === 0);
  });

  test("its invite codes and voters hold", async () => {
    const { election } = saved;
    const vote = (token, invite) =>
      server.ok("POST", `/api/polls/${election.id}/votes`, { choice: [2], invite }, token);
    const socket = await server.connect({ token: saved.voter });
    const own = async (invite) =>
      (await socket.invokePublish("poll/get", { node: election.id, query: "me", invite })).ballot;
    assert.deepEqual([await own(election.invites[0]), await own(election.invites[1])], [{ choice: [0] }, null]);
    await vote(saved.voter, election.invites[0]);
    await vote(await server.voter(), election.invites[1]);
    const [later] = (await call("POST", election, "/invites", { count: 1 })).invites;
    const { codes } = await call("GET", election, "/invites/codes");
    assert.deepEqual(
      codes.map(({ code }) => code),
      [...election.invites, later],
    );
    assert.deepEqual(await call("GET", election, "/invites"), { issued: 4, revoked: 0, used: 2 });
  });

  test("its room opens whole, scores a question once, and counts a prepared scale by today's rules", async () => {
    const room = hostedRoom(server, { ...saved.room });
    for (const [node, fields] of Object.entries(saved.answers))
      assert.deepEqual((await server.node(node, room.hostKey)).fields, fields, node);
    assert.equal((await server.ok("GET", `/api/codes/${room.code}`)).id, room.id);
    assert.equal(
      (await server.ok("GET", `/api/canvases/${room.canvas}/pixel?x=1&y=2`, undefined, room.hostKey)).color,
      "#FF4500",
    );
    assert.equal((await server.ok("GET", `/api/boards/${room.board}/posts`)).posts[0].text, "Why?");
    assert.equal((await room.call("GET", "/standing", undefined, saved.voter)).score, 1000);
    await room.change({ current: room.prepared });
    await server.ok("POST", `/api/polls/${room.prepared}/votes`, { choice: [0] }, saved.voter);
    await eventually(async () => (await server.ok("GET", `/api/polls/${room.prepared}`)).tally.mean === 3);
  });
});
