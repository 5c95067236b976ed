import { markdownBlock } from '../../../platform/text/plain-text.js';
import type { OwnFile } from './client.js';

export const CLAUDE_SKILL: OwnFile = {
  file: '.claude/skills/sentinel/SKILL.md',
  render: renderSkill,
  seal: (digest) => `<!-- Written by sentinel init --claude: ${digest} -->`,
};

function renderSkill(program: string): string {
  return `---
name: sentinel
description: Verifies finished work with sentinel, which scans for placeholders and runs the project's gates. Use before saying that a task is done, or when asked to verify a task or a wave.
argument-hint: "[task id | wave N]"
---

Verify this: $ARGUMENTS

Run one of these from the project's root. With no task or wave named, verify the task that you have just finished, or else the current change.

${markdownBlock(`${program} start --task ID\n${program} start --wave N\n${program} start`, 'sh')}

| Exit | Meaning | What to do |
|---|---|---|
| 0 | Verified, unless it says SKIPPED or DEFERRED | Report what it says. |
| 1 | A gate fails | Fix the code, not the tests, and run it again. |
| 2 | Verified after a repair that affects other tasks | Read the summary that it names. |
| 3 | Placeholders | Finish the code that it lists, and run it again. |
| 4 | Could not verify | Remove the cause. The work is not verified. |
| 5 | Waiting for a decision | Show the user the report. The answer is theirs to give. |
| 6 | Halted | Stop, and tell the user. |

Sentinel may have repaired files: read those again before you edit them. This prints what earlier runs changed, and what still fails:

${markdownBlock(`${program} context --task ID`, 'sh')}

`;
}
