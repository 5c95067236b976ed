import { UserError } from '../errors.js';
import { type Config, configSchema } from './schema.js';
import { type ConfigLayer, mergeSettings, removeSetting, type Settings } from './settings.js';
import { resolveTiers } from './tiers.js';

/** Generating code for a schema pays only when it checks many values. */
const ONCE = { jitless: true };

/** Checks each layer by itself, so that a message names its file, then merges them. The first layer wins. */
export function resolveConfig(layers: ConfigLayer[]): { config: Config; warnings: string[]; agentsEnabled: boolean } {
  const warnings = layers.flatMap(dropUnknownKeys);
  const merged = layers.reduceRight<Settings>((below, { settings }) => mergeSettings(below, settings), {});
  const config = configSchema.parse(merged, ONCE);
  // A ladder that cannot be is a fault of the config, whichever command reads it.
  resolveTiers(config);
  const own = layers.find(({ file }) => file.startsWith('sentinel.'));
  return { config, warnings, agentsEnabled: own?.settings.enabled !== false };
}

/** Throws for an invalid value. Returns a warning for each key that it removed. */
function dropUnknownKeys(layer: ConfigLayer): string[] {
  const issues = configSchema.safeParse(layer.settings, ONCE).error?.issues ?? [];
  return issues.flatMap((issue) => {
    if (issue.code !== 'unrecognized_keys') {
      const problem = issue.message.replace(/^Invalid (input|option): /, '');
      throw new UserError(`${layer.file}: ${layer.spell(formatKey(issue.path))}: ${problem}.`);
    }
    return issue.keys.map((key) => {
      const path = [...issue.path, key];
      removeSetting(layer.settings, path);
      return `${layer.file}: unknown key ${layer.spell(formatKey(path))} is ignored.`;
    });
  });
}

function formatKey(path: readonly PropertyKey[]): string {
  return path
    .map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`))
    .join('')
    .slice(1);
}
