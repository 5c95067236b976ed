import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { claude } from '../../../../features/agents/clients/claude.js';
import { describeBlock, withNotices } from '../../../../features/agents/hooks/answer.js';

describe("a hook's answer", () => {
  it('keeps the start and the end of a long failure', () => {
    const description = `The test gate failed.\n${'noise\n'.repeat(9000)}\u001b[31mexpected 9`;
    const reason = describeBlock({ description, report: 'summary.md' }, 2, 3);
    assert.match(reason, /block 2 of 3[^]*The test gate failed[^]*\nexpected 9\nReport: summary\.md$/);
    assert.ok(reason.length < 3000);
  });

  it('names each of thirty escalated subagents within the size that Claude Code takes', () => {
    const notices = Array.from({ length: 30 }, (_, n) => ({
      agent: `a${n}`,
      text: `subagent ${n} ${'x'.repeat(2800)}`,
    }));
    const { context, message } = withNotices({ context: 's'.repeat(9000) }, notices);
    assert.equal(context.match(/subagent \d+/g).length, 30);
    assert.ok(context.length < 10_000 && message.length < 10_000);
  });

  it('puts a notice into the reason when it also blocks', () => {
    const answer = withNotices({ block: 'Red.' }, [{ agent: 'a1', text: 'Escalated.' }]);
    assert.deepEqual(claude.write(answer, 'stop').lines[0], {
      decision: 'block',
      reason: 'Escalated.\n\nRed.',
      systemMessage: 'Escalated.',
    });
  });
});
