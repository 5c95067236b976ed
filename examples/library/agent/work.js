// The example's stand-in for a coding agent: `node agent/work.js T001` writes that task's files and ticks its box.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';

for (const id of process.argv.slice(2)) {
  cpSync(`agent/${id}`, '.', { recursive: true });
  writeFileSync('tasks.md', readFileSync('tasks.md', 'utf8').replace(`- [ ] ${id} `, `- [x] ${id} `));
}
