// Polls as the tests and benchmarks use them.
import assert from "node:assert/strict";
import { eventually } from "./harness.js";

const relayedAtOnce = 250;

export const lunch = { title: "Lunch?", options: ["Soup", "Salad", "Stew"] };

export const createPoll = (site, settings, token) => Poll.create(site, settings, token);

export class Poll {
  static async create(site, settings = {}, token = undefined) {
    const body = { ...lunch, ...(settings.kind === "words" && { options: undefined }), ...settings };
    const { id, hostKey, url } = await site.ok("POST", "/api/polls", body, token);
    return Object.assign(new Poll(), { site, id, hostKey, url, path: `/api/polls/${id}` });
  }

  /** Resolves with the whole response, as `get` and `host` do. */
  vote(token, body, headers) {
    return this.site.api("POST", `${this.path}/votes`, { body, token, headers });
  }

  /** A ballot from a new voter, which must be accepted. Resolves with the token and the receipt. */
  async cast(body) {
    const token = await this.site.voter();
    return { token, ...(await this.site.ok("POST", `${this.path}/votes`, body, token)) };
  }

  /** Relays `ballotOf(0)` to `ballotOf(count - 1)` over a socket. Each voter is named by that number, unless given. */
  async relay(socket, count, ballotOf = () => ({ choice: [0] })) {
    let next = 0;
    const keepSending = async () => {
      while (next < count) {
        const number = next++;
        await socket.invokePublish("poll/vote", {
          poll: this.id,
          hostKey: this.hostKey,
          voter: `${number}`,
          ...ballotOf(number),
        });
      }
    };
    await Promise.all(Array.from({ length: relayedAtOnce }, keepSending));
  }

  get(suffix = "", token) {
    return this.site.api("GET", this.path + suffix, { token });
  }

  host(method, suffix, body) {
    return this.site.api(method, this.path + suffix, { body, token: this.hostKey });
  }

  edit(changes) {
    return this.site.ok("PATCH", this.path, changes, this.hostKey);
  }

  /** The signed tally as the host sees it, once `check` holds for it. */
  tally(check) {
    return eventually(async () => {
      const { tally } = (await this.get("", this.hostKey)).body;
      assert.ok(tally.signature && check(tally), `${check} does not hold for ${JSON.stringify(tally).slice(0, 400)}`);
      return tally;
    });
  }

  /** The same, once it covers `size` ballots. */
  counted(size) {
    return this.tally((tally) => tally.size === size);
  }
}

export const tallyOf = async (site, poll) => (await site.ok("GET", `/api/polls/${poll.id}`)).tally;

export async function assertVoters(site, poll, voters) {
  await eventually(async () => (await tallyOf(site, poll)).voters >= voters);
  assert.equal((await tallyOf(site, poll)).voters, voters);
}

/** Checks that a poll's log is exactly these `{index, voter, choice}`, in any order. Resolves with its signed tally. */
export async function assertLog(site, poll, ballots) {
  const [head, ...log] = await eventually(async () => {
    const lines = (await site.ok("GET", `${poll.path}/audit`)).trim().split("\n");
    return lines.length > ballots.length && lines.map((line) => JSON.parse(line));
  });
  assert.equal(log.length, ballots.length);
  const inOrder = [...ballots].sort((left, right) => left.index - right.index);
  for (const [place, { index, voter, choice }] of inOrder.entries()) {
    assert.deepEqual([index, voter, choice], [place, log[place].voter, log[place].choice]);
  }
  return head.tally;
}
