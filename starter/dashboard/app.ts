// The dashboard's routes.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { type Context, Hono } from 'hono';
import * as z from 'zod';
import {
  computeTrends,
  needsDecision,
  PERIODS,
  type Reply,
  RUN_FILTERS,
  type Session,
} from '../../features/report/index.js';
import { DECISIONS } from '../../features/runs/index.js';
import { readErrorMessage, UserError } from '../../platform/errors.js';
import { builtFile } from '../../platform/temporal/build.js';
import type { ProjectOptions } from '../project.js';
import type { Checkout } from '../runs/find-run.js';
import { ownHostOnly, ownOriginOnly, strictHeaders } from './guards.js';
import { createLogin } from './login.js';
import { ProjectViews } from './project-views.js';
import type { RunIndex } from './run-index.js';

const PAGE_FILES = [
  { route: '/', file: 'index.html', type: 'text/html' },
  { route: '/main.js', file: 'main.js', type: 'text/javascript' },
  { route: '/main.css', file: 'main.css', type: 'text/css' },
  { route: '/icon.svg', file: 'icon.svg', type: 'image/svg+xml' },
];

const BAD_ADDRESS = 'This address names no run. Choose one from the list of runs.';
const BAD_ACTION = 'The dashboard did not understand that, so nothing was done. Reload the page.';

type Actions = typeof import('./actions.js');
type Action<Request> = (checkout: Checkout, index: RunIndex, request: Request) => Promise<Reply>;

const counted = z.coerce.number().int().min(1);
const RUN_KEY = z.object({ task_id: z.string(), run_id: z.string() });
const PATCH_QUERY = RUN_KEY.extend({
  of: z.enum(['task', 'repair']).or(counted).default('repair'),
  page: counted.catch(1),
});
const LOG_QUERY = RUN_KEY.extend({ name: z.string() });
const TRENDS_QUERY = z.object({ period: z.enum(PERIODS).catch('month') });
const SIGNAL = RUN_KEY.extend({ decision: z.enum(DECISIONS), timestamp: z.string() });
const LIST_QUERY = z.object({
  filter: z.enum(RUN_FILTERS).catch('all'),
  search: z.string().catch(''),
  page: counted.catch(1),
});

/** Whoever lacks `key` gets the page's own files, and nothing else. */
export function createApp(checkout: Checkout, options: ProjectOptions, key: string): Hono {
  const views = new ProjectViews(checkout, options);
  const { index, ofRun } = views;
  // The one slow look, at every manifest, is over before anyone opens the page.
  index.refresh();
  const { logIn, ownerOnly } = createLogin(key);
  const project = path.basename(checkout.repository.root);
  const app = new Hono();

  app.use(ownHostOnly, ownOriginOnly, strictHeaders, (context, next) => {
    context.header('Cache-Control', 'no-store');
    return next();
  });
  for (const { route, file, type } of PAGE_FILES) {
    app.get(route, async (context) =>
      context.body(await readFile(builtFile(`page/${file}`)), 200, { 'Content-Type': `${type}; charset=utf-8` }),
    );
  }
  app.post('/api/login', logIn);

  app.use(ownerOnly, (_context, next) => {
    index.refreshIfStale();
    return next();
  });
  app.get('/api/session', (context) =>
    context.json({ project, waiting: index.runs.filter(needsDecision).length } satisfies Session),
  );
  app.get('/api/overview', async (context) => context.json(await views.overview()));
  app.get('/api/runs', async (context) => context.json(await views.list(LIST_QUERY.parse(context.req.query()))));
  app.get('/api/run', async (context) => context.json(await views.run(RUN_KEY.parse(context.req.query()))));
  app.get('/api/review', async (context) => context.json(await ofRun.review(RUN_KEY.parse(context.req.query()))));
  app.get('/api/patch', async (context) => {
    const { of, page, ...key } = PATCH_QUERY.parse(context.req.query());
    return context.json(await ofRun.patch(key, of, page));
  });
  app.get('/api/log', async (context) => {
    const { name, ...key } = LOG_QUERY.parse(context.req.query());
    return context.json(await ofRun.log(key, name));
  });
  app.get('/api/trends', (context) => {
    const { period } = TRENDS_QUERY.parse(context.req.query());
    const reviews = index.rows.filter((row) => row.kind === 'review');
    return context.json(computeTrends(index.runs, reviews, period, new Date()));
  });
  app.get('/api/patterns', async (context) => context.json(await views.patterns()));

  const act =
    <Request>(schema: z.ZodType<Request>, choose: (actions: Actions) => Action<Request>) =>
    async (context: Context) => {
      const request = schema.parse(await context.req.json().catch(() => undefined));
      const action = choose(await import('./actions.js'));
      index.refresh();
      return context.json(await action(checkout, index, request).finally(() => index.refresh()));
    };
  app.post(
    '/api/signal',
    act(SIGNAL, ({ answer }) => answer),
  );
  app.post(
    '/api/stop',
    act(RUN_KEY, ({ stop }) => stop),
  );
  app.post(
    '/api/resume',
    act(RUN_KEY, ({ resume }) => resume),
  );

  app.onError((error, context) => {
    const isReading = context.req.method === 'GET';
    if (error instanceof z.ZodError) return context.json({ error: isReading ? BAD_ADDRESS : BAD_ACTION }, 400);
    return context.json({ error: readErrorMessage(error) }, error instanceof UserError ? (isReading ? 404 : 409) : 500);
  });
  return app;
}
