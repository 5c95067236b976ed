// Hooks run on every turn of an agent. One in the form that `init` writes is answered without the parser of all commands.
import { CLIENTS, isHookName } from '../../features/agents/index.js';
import { run } from '../commands/hook.js';
import { allowClosedOutput } from '../output.js';

const AS_INSTALLED = /^([a-z-]+)(?: --agent (\w+))?(?: --deadline (\d+))?$/;

export async function runProgram(): Promise<void> {
  const [, event = '', agent, deadline] = AS_INSTALLED.exec(process.argv.slice(3).join(' ')) ?? [];
  const isKnown = isHookName(event) && (agent === undefined || CLIENTS.some(({ name }) => name === agent));
  if (!isKnown) return (await import('../program.js')).runProgram();
  allowClosedOutput();
  process.exitCode = await run({ event, agent, deadline: deadline === undefined ? undefined : Number(deadline) });
}
