// The prices that @pydantic/genai-prices ships with. Its updater is never called, so nothing is fetched.
import { createRequire } from 'node:module';
import type * as Prices from '@pydantic/genai-prices';
import { sortNaturally } from '../text/order.js';
import type { ModelSettings, Usage } from './model.js';

/** It is a megabyte of data, which only a run that pays for a model needs. */
function loadPrices(): typeof Prices {
  return createRequire(import.meta.url)('@pydantic/genai-prices');
}

/** In dollars. Undefined for a model that the list does not price. */
export function computeListedCost(settings: ModelSettings, usage: Usage): number | undefined {
  for (const [model, options] of listLookups(settings)) {
    const found = loadPrices().calcPrice({ ...usage }, model, options);
    if (found?.model_price.output_mtok) return found.total_price;
  }
  return undefined;
}

function listLookups({ provider, model, host }: ModelSettings): [model: string, options: Prices.PriceOptions][] {
  if (provider === 'openai')
    return [
      [model, host ? { providerApiUrl: host } : { providerId: 'openai' }],
      [model, {}],
    ];
  // A gateway puts a prefix of its own before the name.
  const name = /claude-.*/.exec(model)?.[0] ?? model;
  return [name, ...findNewestInFamily(name)].map((each) => [each, { providerId: 'anthropic' }]);
}

/** A model that is newer than the list most likely costs what the one before it does. */
function findNewestInFamily(model: string): string[] {
  const family = /^claude-[a-z]+-/.exec(model)?.[0];
  const listed = loadPrices().findProvider({ providerId: 'anthropic' })?.models ?? [];
  const names = listed.map(({ id }) => id).filter((id) => family && id.startsWith(family));
  return sortNaturally(names, (name) => name).slice(-1);
}
