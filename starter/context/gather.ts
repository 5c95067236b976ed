// This runs on every prompt of an agent. Config, tasks and plan are loaded only when there is something to rank.
import {
  type Context,
  isAgentId,
  isCleanPass,
  listStandings,
  needsRanking,
  patternsFor,
  renderContext,
} from '../../features/agents/index.js';
import { readReports } from '../../features/report/index.js';
import { readRecurring } from '../../features/review/index.js';
import { maySwitchOff } from '../../platform/config/config-places.js';
import { NotARepositoryError, openRepository } from '../../platform/git/repository.js';
import { warn } from '../output.js';
import type { RankQuery } from './rank.js';

export interface ContextQuery extends RankQuery {
  /** Set for a hooked agent, whose config is pinned. Otherwise the working tree's decides. */
  isEnabled?: boolean;
}

export async function gatherContext(query: ContextQuery): Promise<Context> {
  const { manifests, recurring } = await readHistory(query);
  const standings = listStandings(manifests);
  // That some agent's stop was accepted tells the next one nothing.
  const passes = standings.filter((standing) => isCleanPass(standing) && !isAgentId(standing.task_id));
  const news = standings.filter((standing) => !isCleanPass(standing));
  const isOrderOpen = query.task === undefined ? needsRanking(news, new Date()) : news.length > 0;
  const isRanked = isOrderOpen || (recurring.length > 0 && Boolean(query.task ?? query.prompt));
  const { ranked = news, files = [] } = isRanked ? await (await import('./rank.js')).rankNews(news, query) : {};
  return renderContext(ranked, passes, patternsFor(recurring, files));
}

async function readHistory({ isEnabled }: ContextQuery) {
  const nothing = { manifests: [], recurring: [] };
  if (isEnabled === false) return nothing;
  try {
    const root = openRepository(process.cwd(), process.env).then((repository) => repository.root);
    // Named before git has answered, the readers load while it runs.
    const [{ manifests, unreadable }, recurring] = await Promise.all([
      root.then(readReports),
      root.then(readRecurring),
    ]);
    for (const { problem } of unreadable) warn(problem);
    const isEmpty = manifests.length + recurring.length === 0;
    return isEmpty || isEnabled || (await isEnabledIn(await root)) ? { manifests, recurring } : nothing;
  } catch (error) {
    if (error instanceof NotARepositoryError) return nothing;
    throw error;
  }
}

/** A broken config switches nothing off. */
async function isEnabledIn(root: string): Promise<boolean> {
  if (!(await maySwitchOff(root, process.cwd()))) return true;
  const { loadConfig } = await import('../../platform/config/load-config.js');
  return (await loadConfig(root, process.cwd()).catch(() => undefined))?.agentsEnabled ?? true;
}
