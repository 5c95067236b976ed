// How often a seeded bug is found, and how often a model repairs it. See docs/figures.md.
import '../test/support/clean-environment.js';
import { Command, InvalidArgumentError, Option } from 'commander';
import { startLocalOllama } from '../test/models/local-ollama.js';
import { stopHomes } from '../test/support/runtime.js';
import { BUGS as SEEDED_BUGS } from './repair/bugs.js';
import { ensureCase, requireRepairable } from './repair/cases.js';
import { BUDGET_TOKENS, firstPrompt } from './repair/locate.js';
import { listQuixBugs } from './repair/quixbugs.js';
import { findGreenEdits } from './repair/single-edits.js';
import { resultsFolder, TOOLS, trial } from './repair/trial.js';

const program = new Command('npm run bench:repair --')
  .argument('[bugs...]', 'packages or bugs, such as toolz or toolz/merge')
  .addOption(new Option('--split <split>', 'only these bugs').choices(['tuning', 'held-out']))
  .addOption(new Option('--tools <tools...>', 'let these repair, with a model').choices(Object.keys(TOOLS)))
  .option('--quixbugs <clone>', 'the bugs of this clone of jkoppel/QuixBugs, in place of the seeded ones')
  .option('--single-edits', 'score the single edits that are found with no model')
  .option('--iterations <count>', 'model calls for each bug', positive, 3)
  .option('--reply-tokens <count>', 'the longest reply', positive, 6500)
  .option('--ollama <url>', 'a running Ollama, in place of one that is installed and started')
  .option('--model <name>', 'its model')
  .option('--label <name>', 'results are resumed under this name', 'default')
  .parse();
const options = program.opts();
if (Boolean(options.ollama) !== Boolean(options.model)) program.error('--ollama and --model go together.');

const BUGS = options.quixbugs ? await listQuixBugs(options.quixbugs) : SEEDED_BUGS;
const isNamed = (bug, name) => name === bug.id || name === bug.packageName;
const unknown = program.args.find((name) => !BUGS.some((bug) => isNamed(bug, name)));
if (unknown) program.error(`There is no ${unknown}. The bugs are ${BUGS.map(({ id }) => id).join(', ')}.`);
const named = program.args.flatMap((name) => BUGS.filter((bug) => isNamed(bug, name)));
const bugs = [...new Set(named.length > 0 ? named : BUGS)].filter((bug) => bug.split === (options.split ?? bug.split));
if (bugs.length === 0) program.error(`None of those bugs is in the ${options.split} split.`);

await (options.tools ? compareTools() : options.singleEdits ? scoreSingleEdits() : findFaults());

async function findFaults() {
  const { label } = options;
  const rows = [];
  for (const bug of bugs) {
    const repairCase = await ensureCase(bug);
    const blind = await firstPrompt(repairCase, { hints: false, label });
    const hinted = await firstPrompt(repairCase, { hints: true, label });
    if (!hinted.isFound) console.log(`Missed: ${bug.id}`);
    if (!blind.isFound) console.log(`Missed with no hint: ${bug.id}`);
    rows.push({ hinted, blind, groups: [bug.packageName, bug.caller ? 'in old code' : 'in the change', bug.split] });
  }
  console.log(`\nThe faulty function is ranked first, and is whole in a first prompt of ${BUDGET_TOKENS} tokens:`);
  const groups = new Set([0, 1, 2].flatMap((at) => rows.map((row) => row.groups[at])));
  printTable([...groups, 'all'], (group) => {
    const some = rows.filter((row) => [...row.groups, 'all'].includes(group));
    return {
      bugs: some.length,
      'first, no hint': sum(some, ({ blind }) => blind.isFirst),
      'shown, no hint': sum(some, ({ blind }) => blind.isFound),
      first: sum(some, ({ hinted }) => hinted.isFirst),
      shown: sum(some, ({ hinted }) => hinted.isFound),
      'mean tokens': Math.round(sum(some, ({ hinted }) => hinted.tokens) / some.length),
    };
  });
}

async function scoreSingleEdits() {
  const lists = [];
  for (const bug of bugs) {
    const { tried, passing } = await findGreenEdits(await ensureCase(bug), options.label);
    const told = passing.map(
      ({ line, old, text, isRight }) => `${line}: ${old} to ${text}${isRight ? '' : ' (wrong)'}`,
    );
    console.log(`${bug.id}: ${[`${tried} tried`, ...told].join('; ')}`);
    lists.push(passing);
  }
  const rules = { 'the only one': (list) => (list.length === 1 ? list : []), 'the first': (list) => list.slice(0, 1) };
  printTable(Object.keys(rules), (rule) => {
    const taken = lists.flatMap(rules[rule]).filter(({ isGreen }) => isGreen);
    return { bugs: lists.length, green: taken.length, right: sum(taken, ({ isRight }) => isRight) };
  });
}

async function compareTools() {
  const server = options.ollama ? { url: options.ollama, model: options.model } : await startLocalOllama();
  const settings = { ...options, url: server.url.replace(/\/$/, ''), model: server.model };
  const results = new Map(options.tools.map((tool) => [tool, []]));
  try {
    for (const bug of bugs) {
      const repairCase = await ensureCase(bug);
      await requireRepairable(repairCase);
      for (const [tool, list] of results) {
        const result = await trial(tool, repairCase, settings);
        const verdict = result.repaired ? 'repaired' : result.isFalsePass ? 'false pass' : 'not repaired';
        const calls = result.calls.map(({ input, output }) => `${input} in, ${output} out`).join('; ');
        console.log(`${bug.id}, ${tool}: ${verdict} in ${Math.round(result.seconds)} s (${calls})`);
        list.push(result);
      }
    }
  } finally {
    await Promise.all([server.stop?.(), stopHomes()]);
  }
  console.log(`\n${settings.model}, at most ${settings.iterations} calls a bug. Logs: ${resultsFolder(settings)}`);
  printTable(options.tools, (tool) => {
    const list = results.get(tool);
    const calls = list.flatMap((result) => result.calls);
    return {
      repaired: `${sum(list, ({ repaired }) => repaired)} of ${list.length}`,
      'false passes': sum(list, ({ isFalsePass }) => isFalsePass),
      iterations: calls.length,
      'tokens in': sum(calls, ({ input }) => input),
      'tokens out': sum(calls, ({ output }) => output),
      seconds: Math.round(sum(list, ({ seconds }) => seconds)),
    };
  });
}

function printTable(names, rowOf) {
  console.table(Object.fromEntries(names.map((name) => [name, rowOf(name)])));
}

function sum(list, valueOf) {
  return list.reduce((total, each) => total + Number(valueOf(each)), 0);
}

function positive(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It takes a whole number above 0.');
  return Number(text);
}
