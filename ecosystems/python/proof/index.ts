import path from 'node:path';
import type { SgNode } from '@ast-grep/napi';
import { applyInsertions, insertAround, insertAt, type Insertion } from '../../common/proof/insertions.js';
import type { FunctionSite, Mark, Probe, ProbedFile, Prober } from '../../common/proof/prober.js';
import { findEnclosing, isSmallClosure, listOwn, pickBranchStarts } from '../../common/proof/sites.js';
import { descendantsOfKind, fieldText, listParts, readKind } from '../../common/syntax/nodes.js';
import { isDocstring } from '../syntax/docstrings.js';

const FUNCTIONS = ['function_definition', 'lambda'];
const PRESENTATION = /^__(?:repr|str|hash|format|rich|rich_repr|dir|del)__$|^_repr_\w+_$/;
const NO_WORK = /^(?:pass$|\.\.\.$|raise NotImplementedError\b)/;
const PLATFORM_TEST = /\b(?:sys\.(?:platform|version_info)|os\.name|platform\.\w+|TYPE_CHECKING)\b/;

export const pythonProber: Prober = {
  listFunctions,
  blocks: ['block'],
  listBranches: (root) =>
    descendantsOfKind(root, 'block')
      .filter((block) => !/^(?:class_definition|match_statement)$/.test(readKind(block.parent())))
      .flatMap((block) => pickBranchStarts(listCode(block))),
  isInert: (node) => isDocstring(node) || isAnnotation(node),
  runtimeFile: 'python/proof/hooks/_sentinel_probe.py',
  reportsLoading: true,
  crash: /\b(?:Type|Attribute|Key|Index|Value|ZeroDivision)Error\b/,
  instrument(file) {
    const marks = file.probes.flatMap((probe) => probe.marks.map((mark) => markBranch(file.text, mark)));
    const insertions = [importProbes(file), ...file.probes.flatMap(probeFunction), ...marks];
    return [{ path: file.path, text: applyInsertions(file.text, insertions) }];
  },
};

function listFunctions(root: SgNode): FunctionSite[] {
  return descendantsOfKind(root, 'function_definition').flatMap((node) => {
    const body = node.field('body');
    if (!body || isSmallClosure(node, FUNCTIONS)) return [];
    const name = fieldText(node, 'name');
    const isGenerator = listOwn(node, ['yield'], FUNCTIONS).length > 0;
    return {
      node,
      body,
      name,
      owner: fieldText(findEnclosing(node, ['class_definition']), 'name') || undefined,
      result: !isGenerator && listReturned(node).length > 0 ? 'observed' : 'nothing',
      isExempt: PRESENTATION.test(name) || listCode(body).every((statement) => NO_WORK.test(statement.text())),
      isConditional: node.ancestors().some((ancestor) => PLATFORM_TEST.test(fieldText(ancestor, 'condition'))),
    };
  });
}

function listReturned(node: SgNode): SgNode[] {
  return listOwn(node, ['return_statement'], FUNCTIONS).flatMap((statement) => listParts(statement).slice(0, 1));
}

function listCode(block: SgNode): SgNode[] {
  return listParts(block).filter((node) => !isDocstring(node) && readKind(node) !== 'future_import_statement');
}

function isAnnotation(node: SgNode): boolean {
  const kind = readKind(node);
  return kind === 'type' || kind === '->' || (kind === ':' && readKind(node.next()) === 'type');
}

function probeFunction({ id, site: { node, body, result } }: Probe): Insertion[] {
  const [first] = listCode(body);
  if (!first) return [];
  const start = node.range().start.index;
  const header = node.text().slice(0, body.range().start.index - start);
  const lead = /[^\n]*$/.exec(node.text().slice(0, first.range().start.index - start))?.[0] ?? '';
  const returned = result === 'observed' ? listReturned(node) : [];
  const check = `if _sentinel_probe.enter(${id}): return${result === 'observed' ? ` _sentinel_probe.substitute(${id})` : ''}`;
  // A body on the line of its `def` has to move to a line of its own.
  const isInline = lead.trim() !== '' && !/\n\s*$/.test(header);
  const indent = isInline ? ' '.repeat(node.range().start.column + 4) : (/^\s*/.exec(lead)?.[0] ?? '');
  return [
    insertAt((isInline ? body : first).range().start.index, `${isInline ? `\n${indent}` : ''}${check}\n${indent}`),
    ...returned.map((value) => insertAround(value, ` _sentinel_probe.note(${id}, (`, '))')),
  ];
}

function markBranch(text: string, { id, node }: Mark): Insertion {
  const start = node.range().start.index;
  const lead = text.slice(text.lastIndexOf('\n', start) + 1, start);
  return insertAt(start, `_sentinel_probe.mark(${id})${lead.trim() === '' ? `\n${lead}` : '; '}`);
}

function importProbes({ root, probes, runtime }: ProbedFile): Insertion {
  const search = '__import__("sys").path';
  const folder = JSON.stringify(path.dirname(runtime.path));
  const line = `${search}.append(${folder}); import _sentinel_probe; ${search}.pop(); _sentinel_probe.load(${probes[0].id})\n`;
  return insertAt(listCode(root)[0]?.range().start.index ?? 0, line);
}
