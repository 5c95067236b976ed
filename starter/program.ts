import { Argument, Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { DECISIONS } from '../features/runs/index.js';
import { OUTCOMES, SEVERITIES } from '../features/verdict/index.js';
import { readErrorMessage, UserError } from '../platform/errors.js';
import { COMMANDS } from './commands/index.js';
import { allowClosedOutput, notify } from './output.js';
import { version } from './version.js';

interface CommandModule {
  run(options: object): Promise<number>;
}

const program = new Command('sentinel')
  .description('Checks a coding agent\'s "done", repairs what it honestly can, and tells the pending tasks.')
  .version(version)
  .exitOverride();

/** A command gets its flags and its arguments by name. */
function command(name: keyof typeof COMMANDS, description: string): Command {
  const defined = program.command(name).description(description).option('--json', 'print one JSON value on stdout');
  return defined.action(async () => {
    const named = defined.registeredArguments.map((argument, position) => [
      argument.name(),
      defined.processedArgs[position],
    ]);
    const module = (await COMMANDS[name]()) as CommandModule;
    process.exitCode = await module.run({ ...defined.opts(), ...Object.fromEntries(named) });
  });
}

function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(value);
}

const task = () => new Option('--task <id>', 'the task, or a sentinel entry of the plan');
const wave = () => new Option('--wave <n>', 'every task of a wave').argParser(wholeNumber).conflicts('task');
const agentType = () => new Option('--agent-type <type>', 'whose settings under `agents` apply');
const wait = () => new Option('--wait', 'stay attached while the run is paused');
const detach = () => new Option('--detach', 'return once the run has started').conflicts('wait');
const trustConfig = () => new Option('--trust-config', "accept that this change loosens sentinel's config");
const base = () => new Option('--base <rev>', 'the commit that the change is measured from');
const tasksFile = () => new Option('--tasks-file <file>', 'the task file, when it is not found by itself');
const runId = () => new Argument('<id>', "a task's id, WAVE-N, or WORKTREE for a run with no task");

command('start', 'verify a task, a wave, or whatever has changed')
  .addOption(task())
  .addOption(wave())
  .addOption(base())
  .addOption(tasksFile())
  .addOption(new Option('--mode <mode>', 'whether a cascade waits for a person').choices(['auto', 'human-gated']))
  .option('--checkpoint', 'commit the work if everything passed')
  .addOption(trustConfig())
  .addOption(wait())
  .addOption(detach())
  .option('--scan-only', 'scan for placeholders and stop');
command('gate', "scan and gate an agent's work once, with no repair")
  .addOption(task())
  .addOption(agentType())
  .addOption(base())
  .addOption(
    new Option('--base-config', 'with --base: take the settings from that commit, as for a pull request').conflicts([
      'task',
      'agentType',
      'trustConfig',
    ]),
  )
  .addOption(new Option('--for-mcp').hideHelp())
  .addOption(trustConfig())
  .addOption(tasksFile());
command('run', 'dispatch agents to tasks, gate their work, retry it and promote it')
  .addOption(task())
  .addOption(wave())
  .addOption(new Option('--all', 'every pending task').conflicts(['task', 'wave']))
  .addOption(agentType())
  .option('--onto <branch>', 'land the work on this branch, and leave your checkout as it is')
  .option('--concurrency <n>', 'how many agents, and how many gate commands, run at once', wholeNumber)
  .addOption(tasksFile())
  .addOption(wait())
  .addOption(detach());
command('review', 'review commits, file tickets and learn rules')
  .argument('[range]', 'a commit, or a range such as main..HEAD; by default the last commit')
  .option('--now', 'write each ticket at once, not all of them at the end')
  .addOption(new Option('--fail-on <severity>', 'exit 1 for a finding this grave or worse').choices(SEVERITIES))
  .addOption(new Option('--sarif', 'print the findings as SARIF 2.1.0').conflicts('json'))
  .addOption(
    new Option('--dismiss <id...>', 'dismiss findings for good, by ticket or fingerprint').conflicts([
      'now',
      'failOn',
      'sarif',
    ]),
  )
  .option('--reason <text>', 'with --dismiss: why');
command('signal', 'answer a paused run')
  .addArgument(runId())
  .addArgument(new Argument('<decision>').choices(DECISIONS));
command('wait', "attach to a run and exit with the run's code").addArgument(runId());
command('cancel', 'stop a run and take back its unfinished attempt').addArgument(runId());
command('undo', "take a run's repair back").addArgument(runId());
command('status', 'show the latest run of each task, or every run of one').argument('[id]', "a task's id");
command('report', "print a run's verdict for a pull request or for code scanning")
  .argument('[id]', "a task's id or a run's; by default the latest run")
  .addOption(new Option('--format <format>', 'what to print').choices(['markdown', 'sarif']).default('markdown'));
command('scan', 'look for placeholders in the change, or in whole files and folders')
  .argument('[paths...]')
  .addOption(new Option('--sarif', 'print the findings as SARIF 2.1.0').conflicts('json'))
  .addOption(task())
  .addOption(base())
  .addOption(tasksFile());
command('radius', 'measure the working tree against a base').addOption(task()).addOption(base()).addOption(tasksFile());
command('tasks', 'show the tasks as they were read').addOption(tasksFile());
command('plan', 'write execution_plan.json, with sentinel entries')
  .addOption(tasksFile())
  .option('--fresh', 'ignore the present plan, and replace it');
command('watch', 'start a run whenever a box is ticked').addOption(tasksFile());
command('context', 'print the summaries that an agent should know of').addOption(task()).addOption(tasksFile());
command('hook', "answer one of a coding agent's hooks")
  .argument('<event>', 'such as session-start, stop or pre-push')
  .argument('[args...]', 'what git gives its hook')
  .option('--agent <client>', 'whose hook it is; by default claude')
  .option('--deadline <seconds>', "when to give up, ahead of the hook's own timeout", wholeNumber);
command('mcp', 'serve verify, context, tasks and status to a coding agent, over stdio');
command('baseline', 'record the tests that already fail, so that they do not block');
command('init', 'write sentinel.yml for this project')
  .option('--allow-host [host]', "allow a model address outside loopback; by default those in this project's config")
  .addOption(
    new Option(
      '--agent <client...>',
      'add the hooks and the MCP server for claude, codex, gemini, copilot, cursor or opencode',
    ).conflicts('allowHost'),
  )
  .addOption(new Option('--claude', 'the same as --agent claude').conflicts('allowHost'))
  .addOption(new Option('--git-hook', 'review each push in a pre-push hook').conflicts('allowHost'))
  .option('--undo', 'with --agent or --git-hook: remove them again');
command('doctor', 'check git, Temporal, the models, the dependencies and the gate commands').option(
  '--run',
  'run each gate once, and report how it ended',
);
command('up', 'start the Temporal server and the worker').option(
  '--foreground',
  'keep the server attached to this terminal',
);
command('down', 'stop the server and the worker; open runs are kept');
command('worker', 'run a worker in the foreground')
  .addOption(
    new Option('--role <role>', "this home's runs, or the model calls of a shared queue").choices([
      'checkout',
      'models',
    ]),
  )
  .option('--queue <name>', 'with --role models: the queue; by default sentinel-models')
  .option('--concurrency <n>', 'with --role models: calls at once; by default 1', wholeNumber);
command('ui', "open Temporal's Web UI");
command('dashboard', "serve a live page of this project's runs, and answer the paused ones")
  .option('--port <n>', 'the port on loopback; 0 takes any free one', wholeNumber)
  .addOption(tasksFile());

export async function runProgram(): Promise<void> {
  allowClosedOutput();
  // A command that never gives its own code has verified nothing.
  process.exitCode = OUTCOMES.ERROR.exitCode;
  await program.parseAsync().catch((error: unknown) => {
    if (error instanceof CommanderError && error.exitCode === 0) process.exitCode = 0;
    else fail(error);
  });
}

/** Whatever went wrong, nothing was verified: exit 4 with one message. */
function fail(error: unknown): void {
  const isUsage = error instanceof CommanderError;
  const reason = readErrorMessage(error).replace(/^error: /, '');
  if (!isUsage) notify(`sentinel: ${reason}`);
  if (!isUsage && !(error instanceof UserError) && process.env.SENTINEL_DEBUG) console.error(error);
  const { result, exitCode } = OUTCOMES.ERROR;
  if (process.argv.includes('--json'))
    console.log(JSON.stringify({ result, final_result: 'ERROR', exit_code: exitCode, reason }));
  process.exitCode = exitCode;
}
