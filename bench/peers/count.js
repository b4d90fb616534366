// The job that every peer does, as fast as its stack allows: one process with no pipeline hops or signatures, one
// durable write for each batch of ballots, tallies at most every 100 ms.
// A peer's arguments are PORT lmdb DIR, or PORT redis SOCKET, and then for TLS a certificate's file and its key's.
import { readFileSync } from "node:fs";

const [portText, kind, where, certFile, keyFile] = process.argv.slice(2);
export const port = Number(portText);
export const tls = certFile && { cert: readFileSync(certFile), key: readFileSync(keyFile) };
export const channel = "poll/nodes/p/tally";

// A store takes [[voter, choice], ...] and resolves with the counts once the batch is on disk.
const stores = {
  async lmdb() {
    const db = (await import("lmdb")).open({ path: where, overlappingSync: false });
    return (batch) =>
      db.transaction(() => {
        const counts = db.get("counts") ?? [0, 0, 0, 0];
        for (const [voter, choice] of batch) {
          const old = db.get(voter);
          if (old !== undefined) counts[old]--;
          counts[choice]++;
          db.put(voter, choice);
        }
        db.put("counts", counts);
        return counts;
      });
  },
  async redis() {
    const redis = await (await import("redis")).createClient({ socket: { path: where } }).connect();
    const script = await redis.scriptLoad(`
      local change, counts = {0, 0, 0, 0}, {}
      for i = 1, #ARGV, 2 do
        local old = redis.call('HGET', 'ballots', ARGV[i])
        if old then change[old + 1] = change[old + 1] - 1 end
        change[ARGV[i + 1] + 1] = change[ARGV[i + 1] + 1] + 1
        redis.call('HSET', 'ballots', ARGV[i], ARGV[i + 1])
      end
      for i = 1, 4 do counts[i] = redis.call('HINCRBY', 'counts', i, change[i]) end
      return counts`);
    return (batch) => redis.evalSha(script, { arguments: batch.flat().map(String) });
  },
};
const store = await stores[kind]();

let counts = [0, 0, 0, 0];
export const tally = () => ({ fields: { voters: counts.reduce((a, b) => a + b), counts } });

/** Returns a function that takes a `#publish` packet from a voter's socket. `publish` sends the tally to all. */
export function startCounting(publish) {
  let waiting = [],
    writing = false,
    cooling = false,
    stale = false;

  function announce() {
    stale = cooling;
    if (cooling) return;
    cooling = true;
    publish();
    setImmediate(() =>
      setTimeout(() => {
        cooling = false;
        if (stale) announce();
      }, 100),
    );
  }

  async function write() {
    while (waiting.length) {
      const batch = waiting;
      waiting = [];
      counts = await store(batch.map(({ voter, choice }) => [voter, choice]));
      const replies = new Map();
      for (const { socket, cid } of batch)
        replies.get(socket)?.push({ rid: cid }) ?? replies.set(socket, [{ rid: cid }]);
      for (const [socket, packets] of replies) socket.send(JSON.stringify(packets));
      announce();
    }
    writing = false;
  }

  return ({ cid, data: { data: ballot } }, socket, voter) => {
    const [choice] = ballot.choice;
    if (choice >= 0 && choice < 4) waiting.push({ voter: ballot.voter ?? voter, choice, cid, socket });
    if (!writing) {
      writing = true;
      setImmediate(write);
    }
  };
}
