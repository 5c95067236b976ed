import parser from '@ast-grep/lang-rust';
import type { Language } from '../../common/syntax/language.js';
import { fieldText, readKind } from '../../common/syntax/nodes.js';
import { rustImports } from './imports.js';
import { integrity } from './integrity.js';
import { rustInterfaces } from './interface.js';
import { rustPlaceholders } from './placeholders.js';
import { rustPrescan } from './prescan.js';

export const rustLanguage: Language = {
  name: 'rust',
  grammars: { '.rs': 'rust' },
  parsers: { rust: parser },
  integrity,
  placeholders: rustPlaceholders,
  prescan: rustPrescan,
  interfaces: rustInterfaces,
  imports: rustImports,
  usage: {
    types: ['impl_item', 'trait_item'],
    ownInstance: ['self', 'Self', 'super'],
    constructs: (_before, after) => /^::\s*new\b/.test(after),
    construction: /^&([A-Z]\w*)\s*(?:[(<{]|::)/,
    collection: /^vec!/,
    isImport: (node) => readKind(node) === 'use_declaration',
  },
  outline: {
    functions: ['function_item', 'macro_definition'],
    containers: ['impl_item', 'trait_item', 'mod_item'],
    values: ['struct_item', 'enum_item', 'const_item', 'static_item', 'type_item'],
    imports: ['use_declaration'],
    adornments: ['attribute_item'],
    modifiers: ['visibility_modifier'],
    // An `impl` block is known by its type and trait.
    readName: (node) =>
      [fieldText(node, 'trait'), fieldText(node, 'type').replace(/<[^]*/, '')].filter(Boolean).join(':'),
  },
};
