import type { SgNode } from '@ast-grep/napi';
import { escapeRegExp } from '../../../platform/text/plain-text.js';
import { fieldText, listParts } from '../../common/syntax/nodes.js';
import type { Owner, Signature } from '../../common/syntax/placeholder-facts.js';
import {
  isExtended,
  matchLogging,
  readPreamble,
  returnKind,
  type PlaceholderSyntax,
} from '../../common/syntax/placeholder-syntax.js';

const STATEMENT_WRAPPERS = ['lexical_declaration', 'variable_declaration', 'export_statement', 'expression_statement'];
const EXPORT_OR_PROTOTYPE = /^(?:(?:module\.)?exports|(\w+)\.prototype)\.(\w+)$/;
const FALLBACK_HOLDERS = ['ternary_expression', 'binary_expression', 'assignment_pattern', 'required_parameter'];
const ROUTE = /^(?:app|server|\w*[rR]outer)\.(?:get|post|put|patch|delete)\(\s*["'](\/[^"']*)/;
const ONLY_THROWS = /^\{\s*throw\b/;

export const typescriptPlaceholders: PlaceholderSyntax = {
  declarationFile: /\.d\.[cm]?ts$/,
  functions: ['function_declaration', 'function_expression', 'arrow_function', 'method_definition'],
  controlFlow: [
    'if_statement',
    'for_statement',
    'for_in_statement',
    'while_statement',
    'try_statement',
    'switch_statement',
  ],
  blocks: ['statement_block'],
  branches: ['if_statement', 'else_clause', 'switch_case', 'switch_default', 'catch_clause', 'ternary_expression'],
  strings: ['string', 'template_string', 'jsx_text'],
  callables: ['call_expression', 'new_expression', 'function_declaration', 'method_definition', 'class_declaration'],
  valueHolders: [
    'variable_declarator',
    'assignment_expression',
    'pair',
    'return_statement',
    'public_field_definition',
    'field_definition',
  ],
  functionValue: /^\s*(?::[^=]+)?=\s*(?:async\s*)?(?:function\b|(?:\([^)]*\)[^=]*|\w+\s*)=>)/,
  logging: matchLogging(/print|(?:this|self)\._?(?:console|log|logger|logging|LOG|LOGGER)\.\w+/),
  failures: {
    kinds: ['throw_statement', 'call_expression'],
    status501: /\},\s*501\b/,
    start: /^(?:throw\b|(?:Promise\.)?reject\()/,
  },
  inert: /^(?:void \w+|await new Promise\(.{0,40}setTimeout\([\w, ]+\)\))?;?$/,
  values: {
    nulls: ['null', 'undefined'],
    interpolation: /\$\{/,
    literalWords: ['new', 'of', 'from'],
    factory: /\b[A-Z]\w*(?=\.of\b)/g,
    empty: /^(?:new (?:Map|Set|Array)(?:<.*>)?\(\)|<>\s*<\/>)$/,
    // With no argument, `res.json()` reads a body instead of sending one.
    wrapper: /^(?:Promise\.resolve|(?:res|\w*Response)\.json(?!\(\)))\((.*)\)$|^\((.+)\)$|^(.+?) as [\w.<>[\], |]+$/s,
  },
  readSignature,
  isDocstring: (node) => node.is('jsx_text') && /^\s*(?:(?:TODO|FIXME): \w|Lorem ipsum)/.test(node.text()),
  isTestCode: (node) => node.is('if_statement') && fieldText(node, 'condition') === '(import.meta.vitest)',
};

function readSignature(node: SgNode, source: string): Signature | undefined {
  const declaration = node.is('function_declaration') || node.is('method_definition') ? node : node.parent();
  const name = declaration && readDeclaredName(declaration);
  if (!declaration || !name) return undefined;
  const parameters = node.field('parameter')
    ? [fieldText(node, 'parameter')]
    : listParts(node.field('parameters')).map((parameter) => parameter.text());
  const type = fieldText(node, 'return_type').replace(/^:\s*/, '');
  const isAssertion = type.startsWith('asserts ');
  return {
    name,
    parameters: parameters
      .flatMap((parameter) => /[\w$]+/.exec(parameter)?.[0] ?? [])
      .filter((parameter) => parameter !== 'this'),
    returns: returnKind(
      type,
      /^(?:Promise<)?(?:void|undefined|never)>?$/,
      /\b(?:null|undefined|any|unknown|ReactNode)\b/,
    ),
    docs: readDocs(declaration),
    needsNoBody:
      name === 'constructor' ||
      (parameters.length === 0 && isConstructed(name, source)) ||
      isAssertion ||
      /^never$|^null$/.test(type) ||
      isInFallbackObject(declaration),
    owner: readOwner(declaration, source),
  };
}

/** A plain function can stand for a class. */
function isConstructed(name: string, source: string): boolean {
  const escaped = escapeRegExp(name);
  return /^[A-Z]/.test(name) && new RegExp(`\\bnew ${escaped}\\b|\\b${escaped}\\.prototype\\b`).test(source);
}

function readDeclaredName(declaration: SgNode): string | undefined {
  if (declaration.is('assignment_expression')) {
    const target = fieldText(declaration, 'left');
    if (target === 'module.exports') return fieldText(declaration.field('right'), 'name') || 'exported';
    return EXPORT_OR_PROTOTYPE.exec(target)?.[2];
  }
  if (declaration.is('arguments')) return nameRoute(declaration);
  if (declaration.is('export_statement')) return 'exported';
  if (declaration.is('pair')) return fieldText(declaration, 'key');
  // A variable that starts as an empty function is waiting for its real one.
  if (declaration.is('variable_declarator') && declaration.parent()?.text().startsWith('let')) return undefined;
  return declaration.is('member_expression')
    ? undefined
    : fieldText(declaration, 'name') || fieldText(declaration, 'property');
}

function nameRoute(callArguments: SgNode): string | undefined {
  const route = ROUTE.exec(callArguments.parent()?.text() ?? '')?.[1];
  return route && `route ${route}`;
}

function isInFallbackObject(declaration: SgNode): boolean {
  const holder = declaration.parent()?.is('object') ? declaration.parent()?.parent() : undefined;
  if (FALLBACK_HOLDERS.includes(String(holder?.kind()))) return true;
  return holder?.is('arguments') === true && /createContext\b/.test(fieldText(holder.parent(), 'function'));
}

function readOwner(member: SgNode, source: string): Owner | undefined {
  const body = member.parent();
  const holder = body?.parent();
  if (!body || !holder) return undefined;
  const name = fieldText(holder, 'name') || fieldText(holder, 'left');
  // An object literal's functions are there to fit some shape.
  if (body.is('object')) return { name, docs: readDocs(holder), inherits: true, isBase: false, isOutline: false };
  if (!body.is('class_body')) return undefined;
  const inherits = holder.children().some((child) => child.is('class_heritage'));
  return {
    name,
    docs: readDocs(holder),
    inherits,
    isBase: holder.is('abstract_class_declaration') || isExtended(name, source),
    get isOutline() {
      const members = listParts(body);
      return !inherits && members.length > 1 && members.every((method) => ONLY_THROWS.test(fieldText(method, 'body')));
    },
  };
}

function readDocs(declaration: SgNode): string {
  let statement = declaration;
  for (
    let parent = statement.parent();
    parent && STATEMENT_WRAPPERS.includes(String(parent.kind()));
    parent = parent.parent()
  ) {
    statement = parent;
  }
  return readPreamble(statement, 'decorator');
}
