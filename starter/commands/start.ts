import { readManifest } from '../../adapters/store/reports.js';
import { UserError } from '../../core/errors.js';
import { buildManifest } from '../../core/report/build-manifest.js';
import { newRecord } from '../../core/run/record.js';
import { WORKTREE_ID } from '../../core/run/request.js';
import { colorsFor, notify, type OutputOptions, printResult } from '../output.js';
import { openProject, type Project, type ProjectOptions } from '../project.js';
import { followRun } from '../runs/follow.js';
import { launchRun } from '../runs/launch.js';
import { reportRun } from '../runs/report.js';
import { draftRun, newRunId, type RequestOptions } from '../runs/request.js';
import { resolveSubject, type SubjectOptions } from '../runs/subject.js';
import { ensureRuntime } from '../runtime/index.js';
import { resultLine } from '../views/verdict.js';

export interface StartOptions extends OutputOptions, ProjectOptions, SubjectOptions, RequestOptions {
  wait?: boolean;
  detach?: boolean;
  scanOnly?: boolean;
}

export async function run(options: StartOptions): Promise<number> {
  if (options.scanOnly) return (await import('./scan.js')).run(options);
  const project = await openProject(options);
  if (!project.config.enabled) return reportDisabled(project, options);

  const draft = await draftRun(project, await resolveSubject(project, options), options);
  const runtime = await ensureRuntime(notify);
  try {
    const { run: open, isAttached } = await launchRun(runtime, project.home, draft);
    const { id, runId, workflowId } = open.request;
    notify(
      `${isAttached ? 'Attached to the open run of' : 'Verifying'} ${id}: ${runtime.uiLink(workflowId) ?? workflowId}`,
    );
    if (!options.detach) {
      const manifest = await followRun(runtime, open, { home: project.home, wait: options.wait, owns: !isAttached });
      return await reportRun(project.root, manifest, options);
    }
    const manifest = await readManifest(project.root, id, runId);
    if (!manifest) throw new UserError(`The manifest of ${id} has been removed.`);
    printResult(options, manifest, [
      `${resultLine(manifest, colorsFor(process.stdout))} \`sentinel wait\` gives the verdict.`,
    ]);
    return 0;
  } finally {
    await runtime.close();
  }
}

/** Nothing runs and nothing is written, and that is said aloud. */
function reportDisabled({ config, files }: Project, options: StartOptions): number {
  const now = new Date();
  const id = options.wave === undefined ? (options.task ?? WORKTREE_ID) : `WAVE-${options.wave}`;
  const manifest = buildManifest({
    request: { id, runId: newRunId(now), startedAt: now.toISOString(), config, gates: [], tiers: [], tasks: [] },
    record: newRecord(''),
    outcome: {
      finalResult: 'SKIPPED',
      reason: `Not checked: sentinel is disabled (enabled: false in ${files.join(' or ')}).`,
    },
    stats: [],
    now,
  });
  printResult(options, options.wave === undefined ? manifest : { ...manifest, runs: [] }, [
    resultLine(manifest, colorsFor(process.stdout)),
  ]);
  return 0;
}
