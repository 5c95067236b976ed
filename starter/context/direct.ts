// Agents ask for the context on every prompt. With no flags there is nothing for the parser of all commands to do.
import { run } from '../commands/context.js';
import { allowClosedOutput } from '../output.js';

export async function runProgram(): Promise<void> {
  allowClosedOutput();
  // It only reads, so after an error it can run again where errors are worded.
  await run({}).catch(async () => (await import('../program.js')).runProgram());
}
