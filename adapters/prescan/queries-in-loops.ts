import type { SgNode } from '@ast-grep/napi';
import { type LineRange, overlaps } from '../../core/changed-lines.js';
import { isIllustration, isOneOff } from '../../core/prescan/file-roles.js';
import { growsWithData, isQuery } from '../../core/prescan/queries.js';
import type { Spot } from '../../core/prescan/rules.js';
import { descendantsOfKind } from '../languages/nodes.js';
import type { ParsedSource } from '../languages/parse.js';
import { isFunction, isInTestCode, linesOf } from './syntax.js';

export function findQueriesInLoops(source: ParsedSource, changed: LineRange[]): Spot[] {
  if (isIllustration(source.path) || isOneOff(source.path)) return [];
  return descendantsOfKind(source.root, ...source.language.prescan.calls).flatMap((call): Spot[] => {
    const loop = isQueryCall(call) ? loopAround(source, call) : undefined;
    if (!loop || isInTestCode(source, call)) return [];
    // A new loop around an old query is reported at the loop, which is the line that changed.
    const line = [linesOf(call)[0], linesOf(loop)[0]].find((each) => overlaps(changed, [each, each]));
    const message = 'A database query runs once for each item of a loop (N+1)';
    return line === undefined ? [] : [{ rule: 'query-in-loop', line, message }];
  });
}

function isQueryCall(call: SgNode): boolean {
  const argumentList = call.children().at(-1)?.text() ?? '';
  return isQuery(call.text().slice(0, -argumentList.length), argumentList);
}

function loopAround(source: ParsedSource, call: SgNode): SgNode | undefined {
  let part = call;
  for (const node of call.ancestors()) {
    const items = source.language.prescan.itemsOf(node, part);
    if (items !== undefined) return growsWithData(items) ? node : undefined;
    // A function that is only defined in a loop may run at any time.
    if (isFunction(source, part)) return undefined;
    part = node;
  }
  return undefined;
}
