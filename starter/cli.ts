#!/usr/bin/env node
// It imports nothing else, so that even a copy with missing parts ends with the exit code for "could not verify".
function loadProgram([command, ...rest]: string[]) {
  if (command === 'hook') return import('./hooks/direct.js');
  return command === 'context' && rest.length === 0 ? import('./context/direct.js') : import('./program.js');
}

loadProgram(process.argv.slice(2))
  .then(({ runProgram }) => runProgram())
  .catch((error: unknown) => {
    console.error(`sentinel: This copy is incomplete. Install or build it again. ${String(error)}`);
    process.exitCode = 4;
  });
