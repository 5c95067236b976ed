import assert from 'node:assert/strict';
import { lstatSync, readFileSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, it } from 'mocha';
import { applyEdits, revertEdits } from '../../../adapters/edits/apply-edits.js';
import { editsSince, takeImage } from '../../../adapters/edits/checkout-image.js';
import { readState } from '../../../adapters/edits/file-state.js';
import { resolveEditable, stateWithText } from '../../../adapters/edits/text-edits.js';
import { openRepository } from '../../../adapters/git/repository.js';
import { tempFolder } from '../../support/folders.js';
import { createProject } from '../../support/project.js';

async function open(committed) {
  const project = createProject({ committed });
  return {
    project,
    repository: await openRepository(project.root, process.env),
    at: (file) => path.join(project.root, file),
  };
}

describe('a path from a model', () => {
  it('is refused when it leads outside, into git, or to what git ignores', async () => {
    const { project, repository, at } = await open({ '.gitignore': '.env\n', 'src/a.js': '' });
    symlinkSync(tempFolder(), at('out'));
    symlinkSync('.git', at('inner'));
    symlinkSync(path.join(tempFolder(), 'missing.js'), at('dangling.js'));
    project.git('init', '--quiet', 'nested');
    const paths = [
      '../a.js',
      '/etc/passwd',
      'src/../../a.js',
      'out/a.js',
      '.git/config',
      '.GIT/config',
      'inner/config',
      'dangling.js',
      '.env',
      'src',
      'nested/a.js',
      'a\nb.js',
    ];
    for (const file of paths) await assert.rejects(resolveEditable(repository, file), { name: 'UserError' }, file);
  });

  it('means the target of a link that stays inside', async () => {
    const { repository, at } = await open({ 'src/a.js': '' });
    symlinkSync('src/a.js', at('alias.js'));
    assert.equal(await resolveEditable(repository, './alias.js'), 'src/a.js');
    assert.equal(await resolveEditable(repository, 'new/:(odd) [name].js'), 'new/:(odd) [name].js');
  });
});

describe('an edit', () => {
  it('keeps the encoding and the BOM, and can be made twice', async () => {
    const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
    const { repository, at } = await open({ 'a.js': utf16('old é') });
    const before = await readState(repository, 'a.js');
    const edits = [{ path: 'a.js', before, after: await stateWithText(repository, 'a.js', before, 'new é') }];
    assert.deepEqual([await applyEdits(repository, edits), await applyEdits(repository, edits)], [[], []]);
    assert.deepEqual(readFileSync(at('a.js')), utf16('new é'));
  });

  it('is not made over what someone else has written', async () => {
    const { project, repository } = await open({ 'a.js': 'old' });
    const before = await readState(repository, 'a.js');
    const edits = [{ path: 'a.js', before, after: await stateWithText(repository, 'a.js', before, 'new') }];
    project.write({ 'a.js': 'mine' });
    assert.deepEqual(await applyEdits(repository, edits), ['a.js']);
    assert.equal(project.read('a.js'), 'mine');
  });
});

describe("a command's edits", () => {
  it('are all taken back, even when files, folders and links have swapped places', async () => {
    const { project, repository, at } = await open({
      file: 'file',
      'folder/inner.txt': 'inner',
      'linked/kept.txt': 'kept',
    });
    const outside = tempFolder({ 'kept.txt': 'outside' });
    symlinkSync('file', at('link'));
    const image = await takeImage(repository);
    for (const name of ['file', 'folder', 'linked', 'link']) rmSync(at(name), { recursive: true });
    project.write({ 'file/now.txt': 'x', folder: 'x', link: 'x' });
    symlinkSync(outside, at('linked'));

    assert.deepEqual(await revertEdits(repository, await editsSince(repository, image, () => false)), []);
    assert.equal(project.git('status', '--porcelain'), '?? link');
    assert.deepEqual([readlinkSync(at('link')), lstatSync(at('linked')).isDirectory()], ['file', true]);
    assert.equal(readFileSync(path.join(outside, 'kept.txt'), 'utf8'), 'outside');
  });

  it('never include ignored files that a changed rule has uncovered', async () => {
    const { project, repository } = await open({ 'a.txt': 'a' });
    project.write({ '.git/info/exclude': '*.key\nprivate/\n', 'only/ignored.key': 'x', 'private/deep/notes.txt': 'x' });
    const image = await takeImage(repository);
    project.write({ '.git/info/exclude': 'conftest.py\n', 'conftest.py': 'x', 'only/new.txt': 'x' });
    const edits = await editsSince(repository, image, (file) => file === 'conftest.py');
    assert.deepEqual(edits.map((edit) => edit.path).toSorted(), ['conftest.py', 'only/new.txt']);
  });
});
