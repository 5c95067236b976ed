// One scenario in a home of its own, carried through by a user who does what sentinel's messages say.
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tempFolder, writeFiles } from '../support/folders.js';
import { eventually } from '../support/runtime.js';
import { NEVER_STARTED } from './observe.js';
import { killMarked, markedProcesses } from './processes.js';
import { SCENARIOS } from './scenarios.js';

const COMMAND_TIMEOUT_MS = 300_000;
const MOST_COMMANDS = 6;
const NO_RUN = /There is no run of|No review is open/;

export class Trial {
  /** The commands that are running. */
  commands = new Set();
  transcript = [];
  isOver = false;
  makeRoom = () => {};

  static async prepare(name, folder = tempFolder(), aroundHome = folder) {
    const trial = Object.assign(new Trial(), await SCENARIOS[name]());
    writeFiles(folder, { 'tmp/.keep': '', 'git-trace': '' });
    Object.assign(trial, { home: path.join(aroundHome, 'home'), marker: path.join(folder, 'marker') });
    trial.trace = path.join(folder, 'git-trace');
    trial.env = {
      SENTINEL_HOME: trial.home,
      PATH: [process.env.PATH, trial.marker].join(path.delimiter),
      TMPDIR: path.join(folder, 'tmp'),
      GIT_TRACE: trial.trace,
      NODE_EXTRA_CA_CERTS: undefined,
      ...(trial.model && { OLLAMA_HOST: trial.model.url }),
    };
    // As if the last server had had these ports. Every other home wants the usual ones, and would take them at a kill.
    const server = { pid: process.pid, started: 'earlier', port: await freePort(), uiPort: await freePort() };
    writeFiles(trial.home, { 'server.json': JSON.stringify(server) });
    return trial;
  }

  /** The git commands so far. They measure progress whatever the machine's load. */
  gitCalls() {
    const { size } = statSync(this.trace);
    if (size !== this.traced?.size)
      this.traced = { size, calls: readFileSync(this.trace, 'utf8').match(/(?<=built-in: )git \S+/g) ?? [] };
    return this.traced.calls;
  }

  async sentinel(args) {
    const command = this.project.sentinel([...args, '--json'], { env: this.env, timeout: COMMAND_TIMEOUT_MS });
    this.commands.add(command);
    const result = await command;
    this.commands.delete(command);
    this.transcript.push(`$ sentinel ${args.join(' ')}`, result.stderr, `[${result.signal ?? result.exitCode}]`);
    if (result.timedOut) throw new Error(`sentinel ${args[0]} did not end.`);
    return result;
  }

  /** Returns the last command's result. */
  async carryOut() {
    this.isOver = false;
    const approving = this.pauses && this.approve();
    try {
      let args = this.command;
      for (let count = 0; count < MOST_COMMANDS; count++) {
        const result = await this.sentinel(args);
        const reason = result.exitCode === 4 ? JSON.parse(result.stdout).reason : '';
        const isDiskFull = /no space left/i.test(reason);
        if (isDiskFull) this.makeRoom();
        if (result.signal === 'SIGKILL' || isDiskFull || reason.includes('`sentinel wait` resumes'))
          args = ['wait', this.id];
        else if (args[0] === 'wait' && (NO_RUN.test(reason) || NEVER_STARTED.test(reason))) args = this.command;
        else return result;
      }
      throw new Error(`There was no verdict after ${MOST_COMMANDS} commands.`);
    } finally {
      this.isOver = true;
      await approving;
    }
  }

  async approve() {
    const file = `.claude/sentinel/${this.id}/manifest.json`;
    for (; !this.isOver; await sleep(100)) {
      if (!this.project.has(file) || this.project.manifest(this.id).final_result !== 'WAITING') continue;
      if ((await this.sentinel(['signal', this.id, 'approve'])).exitCode === 0) return;
    }
  }

  /** Stops the home. Returns the commands of the processes that outlived that, and ends them. */
  async end() {
    await this.sentinel(['down']);
    await this.model?.close();
    await eventually('all to end', () => markedProcesses(this.marker).length === 0, 5000).catch(() => {});
    const orphans = markedProcesses(this.marker);
    for (const { pid } of orphans) killMarked(pid, this.marker);
    return orphans.map(({ command }) => command);
  }
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
