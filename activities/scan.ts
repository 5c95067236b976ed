import { findBrokenRules, openBindingRules } from '../features/review/index.js';
import { beginJudging, type OpenRun } from '../features/runs/index.js';
import type { ScanSite } from '../features/scan/index.js';
import { openJournal } from './step.js';

export function describeScanSite(run: OpenRun): ScanSite {
  const { repository, request, record, isOwnFile } = run;
  return {
    ...openJournal(run),
    repository,
    request,
    record,
    isOwnFile,
    beginJudging: () => beginJudging(repository, request, record),
    findBrokenRules: (versions) => findBrokenRules(repository, versions, request.config.review, openBindingRules(run)),
  };
}
