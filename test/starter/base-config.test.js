import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { loadConfig } from '../../platform/config/load-config.ts';
import { openRepository } from '../../platform/git/repository.ts';
import { withBaseConfig } from '../../starter/runs/base-config.ts';
import { createProject } from '../support/project.js';

/** The project as `gate --base HEAD --base-config` sees it, when the working tree's config asks for `looser`. */
async function openOnBaseTerms(project) {
  project.write({ 'sentinel.yml': 'gates: { test: looser }\n' });
  const { root } = project;
  const repository = await openRepository(root, process.env);
  return withBaseConfig({ ...(await loadConfig(root, root)), root, cwd: root, repository }, 'HEAD');
}

describe("the base's config", () => {
  it('is read through a symlink', async () => {
    const project = createProject({ committed: { 'ci/shared.yml': 'gates: { test: strict }\n' } });
    symlinkSync('ci/shared.yml', path.join(project.root, 'sentinel.yml'));
    project.commit();
    assert.equal((await openOnBaseTerms(project)).config.gates.test.command, 'strict');
  });

  it('is the defaults when the base has none', async () => {
    const { config } = await openOnBaseTerms(createProject({ committed: { 'a.txt': 'a' } }));
    assert.equal(config.gates.test?.command, undefined);
  });

  it('gives way, with a warning, to the change that mends it', async () => {
    const { config, warnings } = await openOnBaseTerms(createProject({ committed: { 'sentinel.yml': 'gates: [' } }));
    assert.equal(config.gates.test.command, 'looser');
    assert.match(warnings.join(), /The base's config cannot be used/);
  });
});
