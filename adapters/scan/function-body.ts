import type { SgNode } from '@ast-grep/napi';
import { codeChildren, type PlaceholderSyntax } from '../languages/placeholder-syntax.js';

const LOGGING =
  /^(?:print(?:ln)?!?|eprintln!|(?:\w+::)?(?:info|debug|warn)!|fmt\.Print\w*|System\.(?:out|err)\.\w+|(?:self\.|this\.|\w\.)?_?(?:console|log|logger|logging|slog|LOG|LOGGER)\.\w+)\(/;
const DOCSTRING = /^[ru]?(?:"""|''')/i;

export interface Body {
  /** The statements that do something other than log. */
  work: SgNode[];
  /** The last statement, whatever it does. */
  last: SgNode | undefined;
  logs: boolean;
}

export function bodyOf(body: SgNode, syntax: PlaceholderSyntax): Body {
  const statements = statementsOf(body, syntax).map((node) => ({ node, text: node.text() }));
  const isInert = ({ node, text }: { node: SgNode; text: string }) =>
    syntax.inert.test(text) ||
    (syntax.isDocstring !== undefined &&
      (DOCSTRING.test(text) || /^["']/.test(text)) &&
      !node.find({ rule: { kind: 'call' } }));
  const active = statements.filter((statement) => !isInert(statement));
  const work = active.filter(({ text }) => !LOGGING.test(text)).map(({ node }) => node);
  return { work, last: statements.at(-1)?.node, logs: work.length < active.length };
}

function statementsOf(node: SgNode, syntax: PlaceholderSyntax): SgNode[] {
  if (!syntax.blocks.includes(String(node.kind()))) return [node];
  const children = codeChildren(node);
  return children.length === 1 && children[0] ? statementsOf(children[0], syntax) : children;
}
