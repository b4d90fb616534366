import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { Electorate, startCluster } from './clusters.js';
import { watch } from './harness.js';

let cluster;
before(async () => (cluster = await startCluster()));
after(() => cluster.stop());

const newPoll = (node) => node.ok('POST', '/api/polls', { title: 'Lunch', options: ['Soup', 'Salad'] });

test('what one node has acknowledged, the others read at once', async () => {
  for (let round = 0; round < 30; ++round) {
    const { id } = await newPoll(cluster.nodes[round % 3]);
    assert.equal((await cluster.nodes[(round + 1) % 3].api('GET', `/api/polls/${id}`)).status, 200);
  }
});

test('no acknowledged ballot is lost or doubled when a node is killed and comes back', async (context) => {
  const electorate = await Electorate.start(cluster.nodes, { votersPerNode: 4, pauseMs: 20 });
  context.after(() => electorate.abandon());
  await electorate.resumed([0, 1, 2]);
  await cluster.kill(0);
  context.diagnostic(`writes resumed after ${await electorate.resumed([1, 2])} ms`);
  cluster.start(0);
  await electorate.resumed([0, 1, 2]);
  await electorate.finishAndCheck(cluster.nodes);
});
