// What a trial leaves behind, in a form that is equal for two trials that ended alike.
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const REPORTS = '.claude/sentinel';
const LOG = '.claude/sentinel_log.json';
const USAGE = '.backlog-ops/usage-ledger.jsonl';
const RUN_ID = /\d{8}T\d{9}Z-[0-9a-f]{6}/g;
const TIME = /\d{4}-\d\d-\d\d(?:T[\d:.]+Z)?/g;
/** The verdict on a run whose command was killed before its workflow began. */
export const NEVER_STARTED = /ended without a verdict|never started/;

const timeless = (text) => text.replace(RUN_ID, 'RUN').replace(TIME, 'TIME');
const list = (folder) => (existsSync(folder) ? readdirSync(folder, { recursive: true }).map(String).sort() : []);
const lines = (text) => text.split('\n').filter(Boolean);

export function observe(project, home) {
  const entries = list(project.root);
  const isManifest = (name) => /^\.claude\/sentinel\/[^/]+\/(runs\/[^/]+\/)?manifest\.json$/.test(name);
  const manifests = entries.filter(isManifest).map((name) => ({ name, ...JSON.parse(project.read(name)) }));
  const unstarted = manifests.filter(({ reason }) => NEVER_STARTED.test(reason)).map((each) => each.run_id);
  const began = ({ run_id: runId }) => !unstarted.includes(runId);
  const log = project.has(LOG) ? JSON.parse(project.read(LOG)).entries : [];
  return {
    ...observeWork(project),
    manifests: manifests.filter(began).map(essenceOf),
    log: log
      .filter(began)
      .map((entry) => `${entry.task_id} ${entry.final_result}`)
      .sort(),
    locks: entries.filter((name) => /^\.git\/(?!sentinel\/).*\.lock$/.test(name)),
    privateFiles: ['runs', 'worktrees'].flatMap((folder) => list(path.join(home, folder))),
  };
}

/** The user's side: every byte and mode in the checkout, and the index, the stash, the branches and their commits. */
export function observeWork({ root, git }) {
  const isWork = (name) => !name.startsWith('.git/') && !name.startsWith(`${REPORTS}/`) && name !== LOG;
  const commits = lines(git('log', '--format=%H'));
  const impersonal = (text) =>
    timeless(text).replace(/\b[0-9a-f]{7,40}\b/g, (id) =>
      commits.some((commit) => commit.startsWith(id)) ? 'COMMIT' : id,
    );
  const files = {};
  for (const name of list(root).filter(isWork)) {
    const stats = lstatSync(path.join(root, name));
    if (!stats.isFile()) continue;
    const text = impersonal(readFileSync(path.join(root, name), 'utf8'));
    files[name] = { mode: stats.mode, content: name === USAGE ? essenceOfUsage(text) : text };
  }
  git('fsck', '--no-dangling');
  return {
    files,
    staged: timeless(git('diff', '--cached')),
    status: lines(git('status', '--short', '--untracked-files=all', '--', '.', `:!${LOG}`)),
    stash: git('stash', 'show', '--patch'),
    branches: lines(git('branch', '--format=%(refname)')),
    worktrees: lines(git('worktree', 'list')).length,
    // Work that is ready at the same moment lands in one merge, so merges and the order of commits may differ.
    commits: lines(git('log', '--no-merges', '--format=%s')).sort(),
  };
}

function essenceOf(manifest) {
  return {
    file: timeless(manifest.name),
    result: manifest.final_result,
    gates: manifest.children ? [] : manifest.gates.map(({ name, status }) => `${name} ${status}`),
    attempts: manifest.attempts.map(({ outcome }) => outcome),
    repair: manifest.files_changed,
    cascade: manifest.cascade,
    agentRuns: manifest.agent?.runs.map(({ outcome }) => outcome) ?? [],
    isPromoted: Boolean(manifest.agent?.promoted),
    isCommitted: Boolean(manifest.checkpoint?.commit),
  };
}

/** A model call whose answer was lost is made again, and rightly billed again. No entry may be there twice. */
function essenceOfUsage(text) {
  const entries = lines(text).map((line) => JSON.parse(line));
  return {
    phases: [...new Set(entries.map(({ phase }) => phase))].sort((one, other) => one.localeCompare(other)),
    ticketsCreated: entries.flatMap((entry) => entry.tickets_created ?? []),
    doubled: entries.length - new Set(entries.map((entry) => entry.entry_id)).size,
  };
}
