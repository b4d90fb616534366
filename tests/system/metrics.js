// Reads /metrics.

/** `sum(name, label...)` adds up the samples of that name that have every label. */
export async function scrape(site, token) {
  const text = await site.ok("GET", "/metrics", undefined, token);
  const samples = text.split("\n").filter((line) => line && !line.startsWith("#"));
  const matching = (name, ...labels) =>
    samples.filter((line) => line.startsWith(`plenum_${name}{`) && labels.every((label) => line.includes(label)));
  const sum = (...query) => matching(...query).reduce((total, line) => total + Number(line.split(" ").at(-1)), 0);
  return { text, samples, matching, sum };
}

/** How many replicas report that the stream has this many live copies. */
export const replicasCounting = async (copies, site, token) =>
  (await scrape(site, token)).matching("stream_copies").filter((line) => line.endsWith(` ${copies}`)).length;

export const servingReplicas = async (site, token) => (await scrape(site, token)).sum("replica_serving");
