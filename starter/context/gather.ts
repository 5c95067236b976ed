// This runs on every prompt of an agent. Config, tasks and plan are loaded only when there is something to rank.
import { NotARepositoryError, openRepository } from '../../adapters/git/repository.js';
import { readReports } from '../../adapters/store/reports.js';
import { isAgentId } from '../../core/claude/session.js';
import { type Context, renderContext } from '../../core/context/render.js';
import { isCleanPass, standingsOf } from '../../core/context/standings.js';
import type { RankQuery } from './rank.js';

export interface ContextQuery extends RankQuery {
  /** Set for a hooked agent, whose config is pinned. Otherwise the working tree's decides. */
  isEnabled?: boolean;
}

export async function gatherContext(query: ContextQuery): Promise<Context> {
  const standings = standingsOf(await readManifests(query));
  // That some agent's stop was accepted tells the next one nothing.
  const passes = standings.filter((standing) => isCleanPass(standing) && !isAgentId(standing.task_id));
  const news = standings.filter((standing) => !isCleanPass(standing));
  const ranked = news.length > 0 ? await (await import('./rank.js')).rankNews(news, query) : [];
  return renderContext(ranked, passes);
}

async function readManifests({ isEnabled }: ContextQuery) {
  if (isEnabled === false) return [];
  try {
    const { root } = await openRepository(process.cwd(), process.env);
    const { manifests } = await readReports(root);
    return manifests.length === 0 || isEnabled || (await isEnabledIn(root)) ? manifests : [];
  } catch (error) {
    if (error instanceof NotARepositoryError) return [];
    throw error;
  }
}

/** A broken config switches nothing off. */
async function isEnabledIn(root: string): Promise<boolean> {
  const { loadConfig } = await import('../../adapters/config/load-config.js');
  return (await loadConfig(root, process.cwd()).catch(() => undefined))?.agentsEnabled ?? true;
}
