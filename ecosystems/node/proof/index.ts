import type { SgNode } from '@ast-grep/napi';
import { applyInsertions, insertAround, insertAt, type Insertion } from '../../common/proof/insertions.js';
import type { Mark, Probe, ProbedFile, Prober } from '../../common/proof/prober.js';
import { findBodyStart } from '../../common/proof/sites.js';
import { listParts, readKind } from '../../common/syntax/nodes.js';
import { BRANCHING, DIRECTIVE, isBlock, listBranches, listFunctions, listReturned } from './functions.js';

const TYPES =
  /^(?:type_(?:annotation|arguments|parameters|alias_declaration|predicate_annotation)|interface_declaration|accessibility_modifier|override_modifier)$/;
const CASTS = /^(?:as|satisfies|non_null)_expression$/;
/** `never` and `T` leave the inferred type of a probed function as it was. */
const PROBE_TYPE =
  ': { load(id: number): void; enter(id: number): boolean; mark(id: number): void; note<T>(id: number, value: T): T; substitute(id: number): never }';

export const nodeProber: Prober = {
  listFunctions,
  blocks: ['statement_block', 'switch_body', 'switch_case', 'switch_default'],
  listBranches,
  isInert: (node) => TYPES.test(readKind(node)) || (node.prev() !== null && CASTS.test(readKind(node.parent()))),
  runtimeFile: 'node/proof/hooks/probe.cjs',
  reportsLoading: true,
  crash: /\b(?:TypeError|RangeError)\b/,
  instrument(file) {
    const top = /^#!.*\n/.exec(file.text)?.[0].length ?? 0;
    const insertions = [
      insertAt(top, '/* eslint-disable */ // @ts-nocheck\n'),
      ...file.probes.flatMap(({ marks }) => marks.map(markBranch)),
      ...file.probes.flatMap(probeFunction),
    ];
    return [{ path: file.path, text: applyInsertions(file.text, insertions) + writeLoader(file) }];
  },
};

function probeFunction({ id, site: { node, body, result } }: Probe): Insertion[] {
  const check = `;if (__sentinelProbe().enter(${id})) return${result === 'observed' ? ` __sentinelProbe().substitute(${id})` : ''};`;
  const note = ` __sentinelProbe().note(${id}, (`;
  if (!isBlock(body)) return [insertAround(body, `{ ${check} return${note}`, ')); }')];
  const returned = result === 'observed' ? listReturned(node) : [];
  return [insertAt(findProbePlace(body), check), ...returned.map((value) => insertAround(value, note, '))'))];
}

function markBranch({ id, node }: Mark): Insertion {
  const mark = `;__sentinelProbe().mark(${id});`;
  const isUnbraced = BRANCHING.includes(readKind(node.parent()));
  // A statement with no semicolon may end in a comment.
  return isUnbraced ? insertAround(node, `{${mark}`, '\n}') : insertAt(node.range().start.index, mark);
}

/** Directives must come first, and a constructor cannot return before it has called `super`. */
function findProbePlace(body: SgNode): number {
  const statements = listParts(body);
  const firstCode = statements.findIndex((statement) => !DIRECTIVE.test(statement.text()));
  const last = statements.find((statement) => /^super\s*\(/.test(statement.text())) ?? statements[firstCode - 1];
  return last?.range().end.index ?? findBodyStart(body);
}

/** A hoisted declaration with no import in it, which every module system, bundler and mock leaves alone. */
function writeLoader({ path, probes, runtime }: ProbedFile): string {
  return `
;__sentinelProbe().load(${probes[0].id});
function __sentinelProbe()${/\.[cm]?tsx?$/.test(path) ? PROBE_TYPE : ''} {
  if (!__sentinelProbe.exports) {
    const source = globalThis.process.getBuiltinModule('node:fs').readFileSync(${JSON.stringify(runtime.path)}, 'utf8');
    new globalThis.Function('module', source)(__sentinelProbe);
  }
  return __sentinelProbe.exports;
}
`;
}
