// Many voters on light sockets, who keep voting through faults and remember what they were told.
import assert from "node:assert/strict";
import WebSocket from "ws";
import { eventually, sleep } from "./harness.js";
import { assertLog, lunch } from "./polls.js";

const RETRIED = ["Unavailable", "Timeout", "Disconnected"];
const failure = (name) => Object.assign(new Error(name), { name });

/** One voter's socket. It connects when it is next used, and keeps its identity. */
export class Voter {
  calls = new Map();
  lastCall = 0;

  constructor(site, { token, headers } = {}) {
    Object.assign(this, { site, token, headers });
  }

  open() {
    return (this.opening ??= new Promise((resolve, reject) => {
      const { tls, port } = this.site;
      const socket = new WebSocket(`${tls ? "wss" : "ws"}://127.0.0.1:${port}/socketcluster/`, {
        headers: this.headers,
        ...tls,
      });
      this.socket = socket;
      socket.on("error", () => {});
      socket.on("open", () =>
        this.call("#handshake", { authToken: this.token }).then(
          ({ isAuthenticated }) => isAuthenticated && resolve(),
          reject,
        ),
      );
      socket.on("message", (bytes) => this.receive(`${bytes}`, resolve));
      socket.on("close", (code) => {
        this.closeCode = code;
        this.opening = undefined;
        reject(failure("Disconnected"));
        for (const call of this.calls.values()) call.reject(failure("Disconnected"));
        this.calls.clear();
      });
    }));
  }

  receive(text, signedIn) {
    if (text === "") return this.socket.send("");
    if (text === "#1") return;
    for (const { rid, event, data, error } of [JSON.parse(text)].flat()) {
      if (event === "#setAuthToken") signedIn((this.token = data.token));
      const call = this.calls.get(rid);
      this.calls.delete(rid);
      if (error) call?.reject(Object.assign(new Error(), error));
      else call?.resolve(data);
    }
  }

  call(event, data) {
    return new Promise((resolve, reject) => {
      this.calls.set(++this.lastCall, { resolve, reject });
      this.socket.send(JSON.stringify({ event, data, cid: this.lastCall }));
    });
  }

  async invokePublish(channel, data) {
    await this.open();
    return this.call("#publish", { channel, data });
  }

  close() {
    this.socket?.terminate();
  }
}

/** Opens `count` sockets, a hundred at a time. */
export async function gather(site, count, options) {
  const voters = Array.from({ length: count }, () => new Voter(site, options));
  for (let first = 0; first < count; first += 100) {
    await Promise.all(voters.slice(first, first + 100).map((voter) => voter.open()));
  }
  return voters;
}

/** Each voter changes their ballot over and over, and repeats it with one msgId until it is acknowledged. */
export class Crowd {
  receipts = [];
  errors = {};
  running = true;

  constructor(voters, poll, { pauseMs }) {
    Object.assign(this, { voters, poll, pauseMs });
    this.finished = Promise.all(voters.map((voter, place) => this.keepVoting(voter, place)));
  }

  async keepVoting(voter, place) {
    for (let round = 0; this.running || round === 0; round++) {
      await sleep(Math.random() * 2 * this.pauseMs);
      const choice = [(place + round) % lunch.options.length];
      const receipt = await this.insist(voter, { poll: this.poll.id, choice, msgId: `m${round}` });
      this.receipts.push({ ...receipt, choice });
    }
  }

  async insist(voter, ballot) {
    for (;;) {
      try {
        return await voter.invokePublish("poll/vote", ballot);
      } catch (error) {
        if (!RETRIED.includes(error.name)) throw error;
        this.errors[error.name] = (this.errors[error.name] ?? 0) + 1;
        await sleep(100 + Math.random() * 400);
      }
    }
  }

  /** Resolves once `count` more ballots have been acknowledged. */
  progress(count) {
    const target = this.receipts.length + count;
    return eventually(() => this.receipts.length >= target, 60_000);
  }

  /** Stops, and checks that the poll's log is exactly the acknowledged ballots. Resolves with the right counts. */
  async finishAndCheck(site) {
    this.running = false;
    await this.finished;
    for (const voter of this.voters) voter.close();
    const tally = await assertLog(site, this.poll, this.receipts);
    const counts = lunch.options.map(() => 0);
    for (const [option] of new Map(this.receipts.map(({ voter, choice }) => [voter, choice])).values())
      counts[option]++;
    assert.deepEqual([tally.voters, tally.counts], [this.voters.length, counts]);
    return counts;
  }
}
