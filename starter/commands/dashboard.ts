import { once } from 'node:events';
import { createApp } from '../dashboard/app.js';
import { listen } from '../dashboard/listen.js';
import { createSecret } from '../dashboard/login.js';
import { openPrivately } from '../open-browser.js';
import { notify, type OutputOptions, printResult } from '../output.js';
import type { ProjectOptions } from '../project.js';
import { openCheckout } from '../runs/find-run.js';
import { stopSignal } from '../stop-signal.js';

/** Serves until it is interrupted. Temporal is started only to answer, stop or resume a run. */
export async function run(options: OutputOptions & ProjectOptions & { port?: number }): Promise<number> {
  const key = createSecret();
  const { url: address, server } = await listen(createApp(await openCheckout(), options, key), options.port);
  const stopped = once(stopSignal(), 'abort');
  const url = `${address}#key=${key}`;
  printResult(options, { url }, [url]);
  notify('The dashboard is up, for whoever has this link. Ctrl-C stops it, and no run.');
  const forget = process.stdout.isTTY && !options.json ? await openPrivately(url) : undefined;
  await stopped;
  server.close();
  server.closeAllConnections();
  await forget?.();
  return 0;
}
