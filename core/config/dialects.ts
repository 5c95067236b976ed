// Each tool spells the same settings its own way. These readers bring a file to the schema's spelling.
import { UserError } from '../errors.js';
import {
  type ConfigLayer,
  isSettings,
  mergeSettings,
  nestSetting,
  removeSetting,
  settingAt,
  type Settings,
} from './settings.js';

interface Alias {
  from: string;
  to: string;
  convert?: (value: unknown) => unknown;
}

const DEV_KID_ALIASES: Alias[] = [
  { from: 'injection_granularity', to: 'trigger' },
  { from: 'injection_n', to: 'every_n' },
  { from: 'test_command', to: 'gates.test' },
  { from: 'tier1.ollama_url', to: 'tier1.host' },
  { from: 'placeholder', to: 'placeholders' },
  {
    from: 'change_radius.allow_interface_changes',
    to: 'change_radius.block_interface_changes',
    convert: (allowed) => (typeof allowed === 'boolean' ? !allowed : allowed),
  },
];

/** Keys that Dev-Kid ships for its own ladder. They are no mistake, so they get no warning. */
const DEV_KID_ONLY = ['tiers_file', 'min_tier'];

const BACKLOG_ALIASES: Alias[] = [
  { from: 'qualityGates.typeCheckCommand', to: 'gates.compile' },
  { from: 'qualityGates.testCommand', to: 'gates.test' },
  { from: 'qualityGates.lintCommand', to: 'gates.lint' },
];

export function readSentinelDialect(file: string, document: Settings): ConfigLayer {
  // A block pasted from dev-kid.yml keeps its wrapper.
  const { sentinel: wrapped, ...bare } = document;
  return translate(file, isSettings(wrapped) ? mergeSettings(wrapped, bare) : document, DEV_KID_ALIASES, '');
}

export function readDevKidDialect(file: string, document: Settings): ConfigLayer {
  const block = document.sentinel ?? {};
  if (!isSettings(block)) throw new UserError(`${file}: sentinel: expected a mapping of settings.`);
  const ours = Object.entries(block).filter(([key]) => !DEV_KID_ONLY.includes(key));
  return translate(file, Object.fromEntries(ours), DEV_KID_ALIASES, 'sentinel.');
}

export function readBacklogDialect(file: string, document: Settings): ConfigLayer {
  const ours = BACKLOG_ALIASES.map(({ from }) => nestSetting(from, settingAt(document, from)));
  const layer = translate(file, ours.reduce(mergeSettings, {}), BACKLOG_ALIASES, '');
  removeSetting(layer.settings, ['qualityGates']);
  return layer;
}

function translate(file: string, written: Settings, aliases: Alias[], prefix: string): ConfigLayer {
  let settings = mergeSettings({}, written);
  const used = aliases.filter(({ from }) => settingAt(settings, from) !== undefined);
  for (const { from, to, convert = (value: unknown) => value } of used) {
    const value = convert(settingAt(settings, from));
    removeSetting(settings, from.split('.'));
    settings = mergeSettings(nestSetting(to, value), settings);
  }
  const spell = (key: string) => {
    const alias = used.find(({ to }) => `${key}.`.startsWith(`${to}.`));
    return prefix + (alias ? alias.from + key.slice(alias.to.length) : key);
  };
  return { file, settings: expandShorthands(settings), spell };
}

function expandShorthands(settings: Settings): Settings {
  const { trigger, mode, nodes, agents } = settings;
  if (typeof trigger === 'string') settings.trigger = trigger.replaceAll('-', '_');
  if (typeof mode === 'string') settings.mode = mode.replaceAll('_', '-');
  for (const tier of ['tier1', 'tier2']) if (settings[tier] === false) settings[tier] = { enabled: false };
  const entries = [nodes, agents].filter(isSettings).flatMap((byName) => Object.values(byName));
  for (const holder of [settings, ...entries]) {
    if (isSettings(holder) && isSettings(holder.gates)) expandGates(holder.gates);
  }
  return settings;
}

function expandGates(gates: Settings): void {
  for (const [name, gate] of Object.entries(gates)) {
    if (gate === false) gates[name] = { enabled: false };
    else if (name === 'review' && gate === true) gates[name] = { enabled: true };
    else if (typeof gate === 'string') gates[name] = { enabled: true, command: gate };
  }
}
