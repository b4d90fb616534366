// Counts real elections. ELECTIONS names a folder of JSON files, each with `options`, `ballots` and the known result:
//   ranked:   ballots of {n, ranking}, with irv: {winner, rounds, eliminated} and schulze: {winner, pairwise}
//   approval: ballots of {n, approved}, with totals
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch, serverFor } from "../system/fixtures.js";
import { plenum } from "../system/harness.js";
import { createPoll } from "../system/polls.js";

const folder = process.env.ELECTIONS;

test("real elections give their recorded results", { skip: !folder && "needs ELECTIONS" }, async (t) => {
  const [server, audit] = [await serverFor(t), scratch()("audit.jsonl")];
  const socket = await server.connect();
  const names = readdirSync(folder);
  assert.notDeepEqual(names, []);
  for (const name of names) {
    const election = JSON.parse(readFileSync(join(folder, name)));
    const ballots = election.ballots.flatMap(({ n, ranking, approved }) => Array(n).fill(ranking ?? approved));
    const kind = election.irv ? "ranked" : "multiple";
    const poll = await createPoll(server, { kind, options: election.options, voting: "relay" });
    await poll.relay(socket, ballots.length, (number) => ({ choice: ballots[number] }));
    const tally = await poll.counted(ballots.length);
    const resultOf = ({ irv, schulze }) => [irv.winner, irv.rounds, irv.eliminated, schulze.winner, schulze.pairwise];
    if (election.irv) assert.deepEqual(resultOf(tally), resultOf(election), name);
    else assert.deepEqual(tally.counts, election.totals, name);
    writeFileSync(audit, (await poll.get("/audit")).bytes);
    assert.equal((await plenum(["verify", audit])).status, 0, name);
  }
});
