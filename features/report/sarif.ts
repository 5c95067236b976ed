// Findings as SARIF 2.1.0, with what GitHub's code scanning requires of it.
import { sha256 } from '../../platform/text/digest.js';
import { type Finding, SEVERITIES, type Severity } from '../verdict/index.js';

/** With a `fingerprint` where its maker knows better what names it. */
export type SarifFinding = Finding & { fingerprint?: string };

/** What is known of the run that made the findings. */
export interface SarifRun {
  /** Why the findings are not all that there are to find, if that is so. */
  unfinished?: string;
  properties?: Record<string, unknown>;
}

/** GitHub rejects a file with more. */
const MOST_RESULTS = 25_000;
const LEVELS = { info: 'note', low: 'note', medium: 'warning', high: 'error', critical: 'error' } as const;
/** GitHub ranks security alerts by these scores. */
const SECURITY_SCORES: Record<Severity, number> = { info: 0.1, low: 2, medium: 5.5, high: 8, critical: 9.5 };

export function toSarif(all: SarifFinding[], version: string, { unfinished, properties }: SarifRun = {}) {
  const findings = keepGravest(addFingerprints(all));
  const leftOut = all.length - findings.length;
  const notes = [unfinished, leftOut > 0 && `The ${leftOut} least grave findings are left out.`]
    .flatMap((note) => note || [])
    .map((note) => ({ level: 'warning', message: toMessage(note) }));
  const ids = [...new Set(findings.map(({ rule }) => rule))];
  const rules = ids.map((id) => describeRule(id, findings));
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: ids.indexOf(finding.rule),
    level: finding.blocking ? 'error' : LEVELS[finding.severity],
    message: toMessage(finding.message || finding.rule),
    locations: [{ physicalLocation: locate(finding) }],
    partialFingerprints: { 'sentinel/v1': finding.fingerprint },
    properties: { category: finding.category, severity: finding.severity, blocking: finding.blocking },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'sentinel', version, rules } },
        invocations: [{ executionSuccessful: !unfinished, toolExecutionNotifications: notes }],
        results,
        properties,
      },
    ],
  };
}

/** In SARIF, `[text](target)` is a link. */
function toMessage(text: string) {
  return { text: text.replace(/\[([^[\]]*)\](?=\()/g, String.raw`\[$1\]`) };
}

/** A finding is known by the names that it quotes, or else by its words. Lines and counts may change around it. */
function addFingerprints(findings: SarifFinding[]): SarifFinding[] {
  const seen = new Map<string, number>();
  return findings.map((finding) => {
    const { rule, file, matched, message } = finding;
    const subject = /`[^`]+`/.exec(message)?.[0] ?? message.replace(/\d+|\s+/g, '');
    const hash = sha256(JSON.stringify([rule, finding.fingerprint ?? [file, matched, subject]])).slice(0, 16);
    const copy = (seen.get(hash) ?? 0) + 1;
    seen.set(hash, copy);
    return { ...finding, fingerprint: `${hash}:${copy}` };
  });
}

function keepGravest(findings: SarifFinding[]): SarifFinding[] {
  if (findings.length <= MOST_RESULTS) return findings;
  const weigh = ({ blocking, severity }: Finding) => (blocking ? SEVERITIES.length : 0) + SEVERITIES.indexOf(severity);
  return findings.toSorted((one, other) => weigh(other) - weigh(one)).slice(0, MOST_RESULTS);
}

function describeRule(id: string, findings: Finding[]) {
  const own = findings.filter(({ rule }) => rule === id);
  const tags = [...new Set(own.map(({ category }) => category))];
  const score = own.reduce((highest, { severity }) => Math.max(highest, SECURITY_SCORES[severity]), 0);
  const text = id.replaceAll('-', ' ').replace(/^./, (first) => first.toUpperCase());
  const full = { text: `${text} (${tags.join(', ')})` };
  return {
    id,
    shortDescription: { text },
    fullDescription: full,
    help: full,
    properties: { tags, ...(tags.includes('security') && { 'security-severity': score.toFixed(1) }) },
  };
}

/** GitHub wants a line for every result, so a finding about a whole file stands on its first. */
function locate({ file, line, end_line }: Finding) {
  const startLine = Math.max(1, line);
  const uri = Buffer.from(file).toString().split('/').map(encodeURIComponent).join('/');
  return {
    artifactLocation: { uri, uriBaseId: '%SRCROOT%' },
    region: { startLine, endLine: Math.max(startLine, end_line ?? 0) },
  };
}
