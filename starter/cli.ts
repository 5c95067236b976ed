#!/usr/bin/env node
// It imports nothing else, so that even a copy with missing parts ends with the exit code for "could not verify".
(process.argv[2] === 'hook' ? import('./hooks/direct.js') : import('./program.js'))
  .then(({ runProgram }) => runProgram())
  .catch((error: unknown) => {
    console.error(`sentinel: This copy is incomplete. Install or build it again. ${String(error)}`);
    process.exitCode = 4;
  });
