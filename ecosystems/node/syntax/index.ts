import type { Language } from '../../common/syntax/language.js';
import { readKind } from '../../common/syntax/nodes.js';
import { FUNCTION_KINDS } from './function-kinds.js';
import { typescriptImports } from './imports.js';
import { integrity } from './integrity.js';
import { typescriptInterfaces } from './interface.js';
import { typescriptLinks } from './links.js';
import { typescriptPlaceholders } from './placeholders.js';
import { typescriptPrescan } from './prescan.js';

const LOADS_MODULE = /\b(?:require|import)\s*\(/;
const FUNCTION_KEYWORD = /^(async\s+)?function\b\s*/;
/** Nothing is assigned before the parameters. */
const METHOD_HEAD = /^[^=:(]*\(/;

/** JavaScript too. */
export const typescriptLanguage: Language = {
  name: 'typescript',
  grammars: {
    '.ts': 'TypeScript',
    '.mts': 'TypeScript',
    '.cts': 'TypeScript',
    '.tsx': 'Tsx',
    '.js': 'JavaScript',
    '.mjs': 'JavaScript',
    '.cjs': 'JavaScript',
    '.jsx': 'JavaScript',
  },
  integrity,
  placeholders: typescriptPlaceholders,
  prescan: typescriptPrescan,
  interfaces: typescriptInterfaces,
  imports: typescriptImports,
  links: typescriptLinks,
  usage: {
    types: ['class', 'class_declaration', 'abstract_class_declaration', 'interface_declaration', 'enum_declaration'],
    ownInstance: ['this', 'self', 'super'],
    constructors: ['constructor'],
    constructs: (before) => /\b(?:new|extends)\s+[\w.]*$/.test(before),
    construction: /^new\s+((?:\w+\.)*[A-Z]\w*)\s*[(<]/,
    vagueType: /^any$/,
    isImport: (node) =>
      /^(?:import_\w+|export_clause)$/.test(readKind(node)) ||
      (readKind(node) === 'object_pattern' && LOADS_MODULE.test(node.parent()?.text() ?? '')),
    loadsModule: LOADS_MODULE,
  },
  outline: {
    functions: FUNCTION_KINDS,
    containers: ['class_declaration', 'abstract_class_declaration', 'class', 'internal_module'],
    values: [
      'variable_declarator',
      'assignment_expression',
      'field_definition',
      'public_field_definition',
      'interface_declaration',
      'type_alias_declaration',
      'enum_declaration',
    ],
    imports: ['import_statement'],
    importCall: /^(?:const|let|var) [\w$\s{},:]+= require\((['"])[^'"]+\1\)[\w.]*;?$/,
    bindings: [
      'variable_declarator',
      'lexical_declaration',
      'variable_declaration',
      'assignment_expression',
      'expression_statement',
      'pair',
      'field_definition',
      'public_field_definition',
    ],
    adornments: ['export_statement', 'decorator'],
    modifiers: ['accessibility_modifier'],
    fitToMethod: (code, old) =>
      METHOD_HEAD.test(old) && !FUNCTION_KEYWORD.test(old) ? code.replace(FUNCTION_KEYWORD, '$1') : code,
    memberWrappers: [
      ['class Wrapper {', '}'],
      ['const Wrapper = {', '}'],
    ],
  },
};
