import type { SgNode } from '@ast-grep/napi';
import { judgeFunction } from '../../core/placeholders/function-rules.js';
import type { Hit } from '../../core/placeholders/rules.js';
import { isSampleName } from '../../core/placeholders/stand-ins.js';
import { kindOfValue } from '../../core/placeholders/values.js';
import { isComment, type PlaceholderSyntax } from '../languages/placeholder-syntax.js';
import { bodyOf } from './function-body.js';
import type { SourceTree } from './source-tree.js';

const RETURN = /^return\b\s*(.*?);?$/s;
const DECLARATION = /^(?:[\w<>[\],.]+ ){0,3}?(\w+)(?:: [^=]+?)? :?= (.+?);?$/s;
const MAX_WRAPPERS = 4;

export function functionHits(tree: SourceTree, functions: SgNode[]): Hit[] {
  return functions.flatMap((node) => judge(tree, node) ?? []);
}

function judge({ syntax }: SourceTree, node: SgNode): Hit | undefined {
  const body = node.field('body');
  if (!body) return undefined;
  const { work, last, logs } = bodyOf(body, syntax);
  const result = resultOf(work, syntax);
  if (result === undefined) return undefined;
  const value = kindOfValue(result, syntax.emptyValue);
  if (value === undefined && !isSampleName(result)) return undefined;
  const signature = syntax.signatureOf(node);
  if (!signature) return undefined;
  const remarks = [...node.children(), ...body.children()].filter(isComment).map((comment) => comment.text());
  const rule = judgeFunction({ ...signature, result, logs, remarks: remarks.join('\n') }, value);
  if (!rule) return undefined;
  const telling = work.at(-1) ?? last ?? body;
  const { start, end } = node.range();
  const matched = telling.text();
  return {
    rule,
    offset: telling.range().start.index,
    matched,
    excerpt: `${signature.name}: ${matched}`,
    span: { start: start.index, end: end.index - 1 },
  };
}

/** The expression that the statements return; undefined when they do anything more. */
function resultOf(statements: SgNode[], syntax: PlaceholderSyntax): string | undefined {
  if (statements.length > 2) return undefined;
  const [last, first] = statements.map((statement) => statement.text()).toReversed();
  if (last === undefined) return '';
  const returned = unwrap(RETURN.exec(last)?.[1] ?? last, syntax);
  if (first === undefined) return RETURN.test(last) || !ASSIGNMENT.test(last) ? returned : undefined;
  const [, name, value = ''] = DECLARATION.exec(first) ?? [];
  return name === returned ? unwrap(value, syntax) : undefined;
}

const ASSIGNMENT = /^[^"'({[]*=/;

function unwrap(expression: string, { valueWrapper }: PlaceholderSyntax): string {
  let inner = expression;
  for (let depth = 0; depth < MAX_WRAPPERS; depth++) {
    const match = valueWrapper?.exec(inner);
    if (!match) break;
    inner = match.slice(1).join('').trim();
  }
  return inner;
}
