import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import { expectExit, sentinel } from './cli.js';
import { tempFolder, writeFiles } from './folders.js';

/** The project at `root`, and the built CLI bound to it. */
export function projectAt(root) {
  const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  const project = {
    root,
    git,
    write: (files) => writeFiles(root, files),
    read: (file) => readFileSync(path.join(root, file), 'utf8'),
    has: (file) => existsSync(path.join(root, file)),
    configure: (settings) => writeFiles(root, { 'sentinel.yml': stringify(settings) }),
    manifest: (id) => JSON.parse(project.read(`.claude/sentinel/${id}/manifest.json`)),
    commit(files = {}) {
      writeFiles(root, files);
      git('add', '--all');
      git('commit', '--quiet', '--allow-empty', '--message', 'Work');
      return git('rev-parse', 'HEAD');
    },
    sentinel: (args, options) => sentinel(root, args, options),
    expect: (code, args, options) => expectExit(code, root, args, options),
  };
  return project;
}

/** A new repository. `committed` and `config` make its first commit, and `uncommitted` is written afterwards. */
export function createProject({ committed, config, uncommitted = {} } = {}) {
  const project = projectAt(tempFolder());
  project.git('init', '--quiet', '--initial-branch=main');
  project.git('config', 'user.name', 'Test');
  project.git('config', 'user.email', 'test@example.com');
  if (config) project.configure(config);
  if (committed) project.commit(committed);
  project.write(uncommitted);
  return project;
}
