import { once } from 'node:events';
import { createApp } from '../dashboard/app.js';
import { listen } from '../dashboard/listen.js';
import { openBrowser } from '../open-browser.js';
import { notify, type OutputOptions, printResult } from '../output.js';
import type { ProjectOptions } from '../project.js';
import { openCheckout } from '../runs/find-run.js';
import { stopSignal } from '../stop-signal.js';

/** Serves until it is interrupted. Temporal is started only to deliver a signal. */
export async function run(options: OutputOptions & ProjectOptions & { port?: number }): Promise<number> {
  const { url, server } = await listen(createApp(await openCheckout(), options), options.port);
  const stopped = once(stopSignal(), 'abort');
  printResult(options, { url }, [url]);
  notify('The dashboard is up. Ctrl-C stops it, and no run.');
  if (process.stdout.isTTY && !options.json) openBrowser(url);
  await stopped;
  server.close();
  server.closeAllConnections();
  return 0;
}
