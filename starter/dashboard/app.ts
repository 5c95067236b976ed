// The dashboard's routes.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import {
  computeTrends,
  listRuns,
  needsDecision,
  PERIODS,
  RUN_FILTERS,
  type Session,
  type SignalReply,
  type SignalRequest,
} from '../../features/report/index.js';
import { DECISIONS } from '../../features/runs/index.js';
import { readErrorMessage, UserError } from '../../platform/errors.js';
import { builtFile } from '../../platform/temporal/build.js';
import type { ProjectOptions } from '../project.js';
import type { Checkout } from '../runs/find-run.js';
import { ownHostOnly, ownOriginOnly, strictHeaders } from './guards.js';
import { createLogin } from './login.js';
import { ProjectViews } from './project-views.js';

const PAGE_FILES = [
  { route: '/', file: 'index.html', type: 'text/html' },
  { route: '/main.js', file: 'main.js', type: 'text/javascript' },
  { route: '/main.css', file: 'main.css', type: 'text/css' },
  { route: '/icon.svg', file: 'icon.svg', type: 'image/svg+xml' },
];

const counted = z.coerce.number().int().min(1);
const RUN_KEY = z.object({ task_id: z.string(), run_id: z.string() });
const PATCH_QUERY = RUN_KEY.extend({ attempt: counted.optional() });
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
    views.index.refreshIfStale();
    return next();
  });
  app.get('/api/session', (context) =>
    context.json({ project, waiting: views.runs.filter(needsDecision).length } satisfies Session),
  );
  app.get('/api/overview', async (context) => context.json(await views.overview()));
  app.get('/api/runs', async (context) => {
    const list = listRuns(views.index.rows, LIST_QUERY.parse(context.req.query()));
    return context.json({ ...list, rows: await views.withSteps(list.rows) });
  });
  app.get('/api/run', async (context) => context.json(await views.run(RUN_KEY.parse(context.req.query()))));
  app.get('/api/patch', async (context) => {
    const { attempt, ...key } = PATCH_QUERY.parse(context.req.query());
    return context.json(await views.patch(key, attempt));
  });
  app.get('/api/trends', (context) => {
    const { period } = TRENDS_QUERY.parse(context.req.query());
    return context.json(computeTrends(views.runs, views.index.reviews, period, new Date()));
  });
  app.get('/api/patterns', async (context) => context.json(await views.patterns()));
  app.post('/api/signal', async (context) => {
    const request = SIGNAL.parse(await context.req.json().catch(() => undefined));
    return context.json(await answer(checkout, views, request));
  });

  app.onError((error, context) => {
    if (error instanceof z.ZodError) return context.json({ error: z.prettifyError(error) }, 400);
    const refused = context.req.method === 'GET' ? 404 : 409;
    return context.json({ error: readErrorMessage(error) }, error instanceof UserError ? refused : 500);
  });
  return app;
}

async function answer(checkout: Checkout, views: ProjectViews, request: SignalRequest): Promise<SignalReply> {
  // Temporal's client is slow to load, and only a signal needs it.
  const { answerRun } = await import('../runs/answer.js');
  views.index.refresh();
  const row = views.requireRow(request);
  if (!needsDecision(row) || row.timestamp !== request.timestamp)
    throw new UserError(`${row.task_id} has moved on since this was shown, so nothing was sent.`);
  const { manifest } = await answerRun(checkout, row.run_id, request.decision);
  views.index.refresh();
  return { final_result: manifest.final_result };
}
