import type { SgNode } from '@ast-grep/napi';
import { childOfKind, childrenOfKind } from '../../common/interfaces/syntax.js';
import { applyInsertions, insertAround, insertAt, type Insertion } from '../../common/proof/insertions.js';
import type { FunctionSite, Mark, Probe, Prober } from '../../common/proof/prober.js';
import { findBodyStart, findEnclosing, pickBranchStarts } from '../../common/proof/sites.js';
import { descendantsOfKind, fieldText, listParts, readKind } from '../../common/syntax/nodes.js';
import { makeSubstitutes, STD } from './substitutes.js';

const PRESENTATION = /^(?:fmt|hash|drop|clone|size_hint|description|source|expecting)$/;
const CONSTRUCTOR = /^(?:new|default)$/;
/** The compiler evaluates these, and can call no probe. */
const CONSTANT = ['const_item', 'static_item', 'const_block', 'array_type', 'type_arguments', 'enum_item'];

export const rustProber: Prober = {
  listFunctions,
  blocks: ['block', 'match_block'],
  listBranches,
  isInert: (node) => readKind(node) === 'attribute_item' || readKind(node) === 'visibility_modifier',
  runtimeFile: 'rust/proof/hooks/probe.rs',
  crash: /\b(?:index out of bounds|attempt to \w+)\b/,
  instrument({ path, text, probes, runtime }) {
    const insertions = probes.flatMap((probe) => [probeFunction(probe, runtime.path), ...probe.marks.map(markBranch)]);
    return [{ path, text: applyInsertions(text, insertions) }];
  },
};

function listFunctions(root: SgNode): FunctionSite[] {
  return descendantsOfKind(root, 'function_item').flatMap((node) => {
    const body = node.field('body');
    if (!body) return [];
    const name = fieldText(node, 'name');
    const holder = findEnclosing(node, ['impl_item', 'trait_item']);
    return {
      node,
      body,
      name,
      owner: (fieldText(holder, 'type') || fieldText(holder, 'name')).replace(/<[^]*/, '') || undefined,
      result: CONSTRUCTOR.test(name) ? undefined : makeSubstitutes(node.field('return_type'))?.kind,
      isExempt: holder ? Boolean(holder.field('trait')) && PRESENTATION.test(name) : name === 'main',
      isConditional: [node, ...node.ancestors()].some(isUnderCfg),
      isSealed: /\bconst\b/.test(childOfKind(node, 'function_modifiers')?.text() ?? ''),
    };
  });
}

function listBranches(root: SgNode): SgNode[] {
  const starts = descendantsOfKind(root, 'block').flatMap((block) =>
    pickBranchStarts(listParts(block).filter((part) => !/^(?:inner_attribute_item|label)$/.test(readKind(part)))),
  );
  const arms = descendantsOfKind(root, 'match_arm').flatMap((arm) => arm.field('value') ?? []);
  return [...starts, ...arms.filter((value) => readKind(value) !== 'block')].filter(
    (node) => !findEnclosing(node, CONSTANT) && readKind(node.prev()) !== 'attribute_item',
  );
}

function markBranch({ id, node }: Mark): Insertion {
  const mark = `sentinel_probe::mark(${id}); `;
  const isArm = readKind(node.parent()) === 'match_arm';
  return isArm ? insertAround(node, `{ ${mark}`, ' }') : insertAt(node.range().start.index, mark);
}

function isUnderCfg(node: SgNode): boolean {
  for (let above = node.prev(); /^attribute_item$|comment$/.test(readKind(above)); above = above?.prev() ?? null) {
    if (above?.text().startsWith('#[cfg(')) return true;
  }
  return childrenOfKind(node, 'inner_attribute_item').some((attribute) => attribute.text().startsWith('#![cfg('));
}

function probeFunction({ id, site: { node, body, result } }: Probe, runtime: string): Insertion {
  const substitutes = result && makeSubstitutes(node.field('return_type'));
  const knockOut = (mode: number, value: string) =>
    `${mode} => if let ${STD}::option::Option::Some(result) = ${value} { sentinel_probe::knock(${id}); return result; },`;
  const arms = substitutes ? knockOut(1, substitutes.neutral) + knockOut(2, substitutes.different) : '';
  const check = [
    `#[path = ${JSON.stringify(runtime)}] mod sentinel_probe;`,
    '#[allow(warnings, unused, unused_qualifications)] {',
    `match sentinel_probe::enter(${id}) { ${arms} _ => {} } };`,
  ];
  const start = childrenOfKind(body, 'inner_attribute_item').at(-1)?.range().end.index ?? findBodyStart(body);
  return insertAt(start, check.join(' '));
}
