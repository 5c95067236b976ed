// This runs on every prompt of an agent. Config, tasks and plan are loaded only when there is something to rank.
import { NotARepositoryError, openRepository } from '../../adapters/git/repository.js';
import { readReports } from '../../adapters/store/reports.js';
import { type Context, renderContext } from '../../core/context/render.js';
import { isCleanPass, standingsOf } from '../../core/context/standings.js';
import type { RankQuery } from './rank.js';

export type ContextQuery = RankQuery;

export async function gatherContext(query: ContextQuery): Promise<Context> {
  const standings = standingsOf(await readManifests());
  const passes = standings.filter(isCleanPass);
  const news = standings.filter((standing) => !isCleanPass(standing));
  const ranked = news.length > 0 ? await (await import('./rank.js')).rankNews(news, query) : [];
  return renderContext(ranked, passes);
}

async function readManifests() {
  try {
    const { root } = await openRepository(process.cwd(), process.env);
    return (await readReports(root)).manifests;
  } catch (error) {
    if (error instanceof NotARepositoryError) return [];
    throw error;
  }
}
