import parser from '@ast-grep/lang-java';
import type { Language } from '../../common/syntax/language.js';
import { readKind } from '../../common/syntax/nodes.js';
import { javaImports } from './imports.js';
import { integrity } from './integrity.js';
import { javaInterfaces } from './interface.js';
import { javaPlaceholders } from './placeholders.js';
import { javaPrescan } from './prescan.js';

const TYPES = ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration'];

export const javaLanguage: Language = {
  name: 'java',
  grammars: { '.java': 'java' },
  parsers: { java: parser },
  integrity,
  placeholders: javaPlaceholders,
  prescan: javaPrescan,
  interfaces: javaInterfaces,
  imports: javaImports,
  usage: {
    types: TYPES,
    ownInstance: ['this', 'super'],
    constructs: (before, after) => /\b(?:new|extends)\s+[\w.]*$/.test(before) || /^::\s*new\b/.test(after),
    construction: /^new\s+((?:\w+\.)*[A-Z]\w*)\s*[(<]/,
    vagueType: /^var$/,
    isImport: (node) => readKind(node) === 'import_declaration',
  },
  outline: {
    functions: ['method_declaration', 'constructor_declaration'],
    containers: TYPES,
    values: ['field_declaration'],
    imports: ['package_declaration', 'import_declaration'],
    modifiers: ['modifiers'],
    memberWrappers: [['class Wrapper {', '}']],
  },
};
