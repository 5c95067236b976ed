import type { SgNode } from '@ast-grep/napi';
import type { Mark } from '../../../ecosystems/common/proof/prober.js';
import type { SourceFunction } from '../functions/read-functions.js';

/** For each subject its marks, whose ids follow those of the subjects. Unset where the language has none. */
export function listMarks(subjects: SourceFunction[]): (Mark[] | undefined)[] {
  const branchesByFile = new Map<SourceFunction['source'], Map<SourceFunction, SgNode[]>>();
  let id = subjects.length;
  return subjects.map((subject) => {
    const { source, prober, site } = subject;
    if (!prober.listBranches || site.isSealed) return undefined;
    const branches =
      branchesByFile.get(source) ??
      shareOut(
        prober.listBranches(source.root),
        subjects.filter((each) => each.source === source),
      );
    branchesByFile.set(source, branches);
    const own = branches.get(subject) ?? [];
    // The function's own probe stands for its first statement.
    return own.slice(own[0]?.parent()?.id() === site.body.id() ? 1 : 0).map((node) => ({ id: id++, node }));
  });
}

/** Gives each statement to the innermost function around it. */
function shareOut(statements: SgNode[], functions: SourceFunction[]): Map<SourceFunction, SgNode[]> {
  const bodies = functions.map((owner) => ({ owner, ...owner.site.body.range(), nodes: [] as SgNode[] }));
  const placed = statements.map((node) => ({ node, index: node.range().start.index }));
  for (const { node, index } of placed.sort((one, other) => one.index - other.index))
    bodies.findLast(({ start, end }) => start.index <= index && index < end.index)?.nodes.push(node);
  return new Map(bodies.map(({ owner, nodes }) => [owner, nodes]));
}
