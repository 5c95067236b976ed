import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { describe, it } from 'mocha';
import { writeReport } from '../../features/report/reports.js';
import { tempFolder } from '../support/folders.js';
import { manifestOf, repairOf } from '../support/manifests.js';
import { createProject } from '../support/project.js';

const SETTINGS = '.claude/settings.json';
const SKILL = '.claude/skills/sentinel/SKILL.md';

describe('sentinel init', () => {
  it('writes the config, and adds the rules to each constitution once', async () => {
    const constitution = '\uFEFF# Rules\r\n\r\nBe kind.';
    const project = createProject({
      committed: {
        'package.json': '{"scripts":{"test":"node --test"}}',
        'CONSTITUTION.md': constitution,
        '.specify/memory/constitution.md': '# Rules\n',
        'memory-bank/shared/.Constitution.md': '# Rules\n',
      },
    });
    assert.equal((await project.expect(0, ['init'])).changes.length, 4);
    assert.match(project.read('sentinel.yml'), /^ {2}test: "npm /m);
    assert.ok(
      project.read('CONSTITUTION.md').startsWith(`${constitution}\r\n\r\n## Output Integrity\r\n- No placeholder`),
    );

    project.commit();
    await project.expect(0, ['init']);
    assert.equal(project.git('status', '--short'), '');
  });

  it("allows the config's model address for this user, and writes nothing in the project", async () => {
    const project = createProject({ committed: {}, config: { tier1: { host: 'http://models.invalid:11434' } } });
    const home = tempFolder();
    await project.expect(0, ['init', '--allow-host'], { env: { SENTINEL_HOME: home } });
    const { readAllowedHosts } = await import('../../platform/config/allowed-hosts.js');
    assert.match(String(await readAllowedHosts(home)), /models\.invalid/);
    assert.equal(project.git('status', '--short'), '');
  });
});

describe('sentinel init --claude', () => {
  it('installs hooks that run, changes nothing the second time, and is undone to the byte', async () => {
    const settings = '\uFEFF{\r\n\t"model": "opus",\r\n\t"hooks": { "SessionStart": [] }\r\n}';
    const project = createProject({ committed: { [SETTINGS]: settings, 'Constitution.md': '# Rules\n' } });
    await project.expect(0, ['init', '--claude']);
    assert.match(project.read('Constitution.md'), /## Output Integrity/);
    const installed = [project.read(SETTINGS), project.read(SKILL)];
    await project.expect(0, ['init', '--claude']);
    assert.deepEqual([project.read(SETTINGS), project.read(SKILL)], installed);

    await writeReport(project.root, manifestOf('T1', repairOf('one')), new Uint8Array(), true);
    const [{ command }] = JSON.parse(installed[0].slice(1)).hooks.UserPromptSubmit[0].hooks;
    const answer = execSync(command, {
      cwd: tempFolder(),
      input: JSON.stringify({ cwd: project.root, prompt: 'Go on' }),
    });
    assert.match(JSON.parse(answer).hookSpecificOutput.additionalContext, /src\/one\.js/);

    await project.expect(0, ['init', '--claude', '--undo']);
    assert.equal(project.read(SETTINGS), settings);
    assert.equal(project.has('.claude/skills'), false);
  });

  it('is one of several clients, whose state doctor shows, and which their own agents cannot unhook', async () => {
    const project = createProject({ committed: { 'package.json': '{"scripts":{"test":"node --test"}}' } });
    await project.expect(0, ['init', '--agent', 'codex', 'gemini']);
    project.commit();
    await project.sentinel(['hook', 'stop', '--agent', 'gemini'], { input: '{}' });
    project.write({ '.codex/config.toml': null });
    const { checks } = JSON.parse((await project.sentinel(['doctor', '--json'])).stdout);
    const [codex, gemini, ...others] = checks.filter(({ name }) => name.endsWith('hooks'));
    assert.deepEqual([codex.status, gemini.name, gemini.status, others], ['warning', 'gemini hooks', 'ok', []]);
    assert.match(codex.detail, /config.toml is missing.*init --agent codex.*trust each of the hooks/);

    const undo = ['init', '--agent', 'gemini', '--undo'];
    assert.match((await project.expect(4, undo, { env: { GEMINI_CLI: '1' } })).reason, /for a person/);
    assert.match((await project.expect(4, ['init', '--agent', 'vim'])).reason, /the clients are claude, codex/);
  });

  it('refuses settings that do not parse, and writes nothing', async () => {
    const project = createProject({ committed: { [SETTINGS]: '{ "hooks": ' } });
    const { reason } = await project.expect(4, ['init', '--agent', 'codex', '--agent', 'gemini', 'claude']);
    assert.match(reason, /settings.json is left untouched/);
    assert.equal(project.git('status', '--short'), '');
  });
});
