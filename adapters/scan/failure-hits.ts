import { FAILURE_HINT, isUnfinished } from '../../core/placeholders/failure-rules.js';
import { lineAround } from '../../core/placeholders/lines.js';
import type { Hit } from '../../core/placeholders/rules.js';
import { bodyOf } from './function-body.js';
import type { Place, SourceTree } from './source-tree.js';

/** A handler can also answer "not implemented" without failing. */
const UNIMPLEMENTED_REPLY = /^["'`][\w ]{0,40}not (?:yet )?implemented(?: yet)?[.!]?["'`]$/i;

export function failureHits(tree: SourceTree): Hit[] {
  return [...tree.text.matchAll(FAILURE_HINT)].flatMap(({ index }) =>
    tree.commentAt(index) ? [] : (judge(tree, tree.root.at(index)) ?? []),
  );
}

function judge(tree: SourceTree, place: Place): Hit | undefined {
  const { syntax } = tree;
  const lineage = place.lineage();
  const enclosing = lineage.find(({ kind }) => syntax.functions.includes(kind));
  const inside = enclosing ? lineage.slice(0, lineage.indexOf(enclosing)) : lineage;
  const failure = inside.find(
    (outer) => syntax.failures.includes(outer.kind) && syntax.failure.test(tree.textOf(outer)),
  );
  const string = tree.stringAround(place);
  const restOfLine = lineAround(tree.text, place.start).after;
  // Within another macro's arguments, a macro is only a run of tokens.
  const isNestedMacro = place.kind === 'identifier' && tree.text[place.end] === '!' && syntax.failure.test(restOfLine);
  const isReply = string !== undefined && UNIMPLEMENTED_REPLY.test(tree.textOf(string));
  if (!failure && !isNestedMacro && !isReply) return undefined;

  const branch = inside.find(({ kind }) => syntax.branches.includes(kind));
  const body = enclosing?.node.field('body');
  const isWholeBody = !branch && !!body && bodyOf(body, syntax).work.length <= 1;
  if (!failure && !isNestedMacro && !isWholeBody) return undefined;
  const text = failure ? tree.textOf(failure) : restOfLine;
  const condition = branch && lineAround(tree.text, branch.start).after;
  const within = enclosing && syntax.signatureOf(enclosing.node);
  if (!isUnfinished({ text, condition, within, isWholeBody, isInFunction: enclosing !== undefined })) return undefined;
  const span = isWholeBody && enclosing ? { start: enclosing.start, end: enclosing.end - 1 } : undefined;
  return { rule: 'not-implemented', offset: (failure ?? place).start, matched: text, span };
}
