import { describe, it } from 'mocha';
import { canMount, runSeedOnFullDisk } from './full-disk.js';
import { runSeed } from './seeded.js';

describe('a few seeds of `npm run test:faults`', function () {
  this.timeout(600_000);
  const onLinux = process.platform === 'linux' ? it : it.skip;

  // Each scenario and each victim once. They mostly wait, so they run together.
  onLinux('end as the undisturbed trials do, after a kill', async () => {
    const results = await Promise.allSettled([1, 2, 3, 4].map((seed) => runSeed(seed)));
    for (const { status, reason } of results) if (status === 'rejected') throw reason;
  });

  onLinux('and after a full disk', async function () {
    if (!(await canMount())) this.skip();
    await runSeedOnFullDisk(4);
  });
});
