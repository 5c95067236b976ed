import type { IdleFunction } from './facts.js';
import { DELIBERATE, FOR_SUBCLASSES, isBaseClass, isDocumentedAsDeliberate, isNullObject } from './intent.js';
import type { Rule } from './rules.js';
import { isSampleName } from './stand-ins.js';
import type { ValueKind } from './values.js';
import { wordSet, wordsOf } from './words.js';

/** Verbs that promise an effect outside the program, which logging does not deliver. */
const EFFECT_VERBS = wordSet(`send save persist upload delete charge refund publish sync submit deploy migrate backup
  store insert`);
/** Verbs that promise work, so that doing none is suspect even in a method that fits a contract. */
const WORK_VERBS = new Set([
  ...EFFECT_VERBS,
  ...wordSet(`fetch load query search find list lookup calculate calc compute process parse generate create update
    export import download authenticate authorize verify validate convert transform extract analyze analyse recommend
    predict estimate encrypt decrypt hash sign login register notify schedule cancel count detect aggregate summarize
    translate classify rank reserve transfer purge revoke`),
]);
const QUESTION_VERBS = wordSet('get is has can check should read resolve');
/** Names that say the function is a no-op, a default or an optional hook. */
const IDLE_WORDS = wordSet(
  'noop nop nothing null nil empty zero default defaults initial ignore always never hook none',
);
const HOOK_VERBS = wordSet(`on before after pre post will did visit enter exit leave setup teardown init close flush
  dispose cleanup destroy downgrade new main no assert`);
const EXPLAINS_ABSENCE = /\b(?:no|not|nothing|none|empty|ignored?|unused|already|handled|only|nop|skip)\b|n't\b/i;
const OUTPUT_WORDS = wordSet('console log logger logging stdout print dry debug terminal');

/** The rule that an idle function breaks, unless something shows that it is idle on purpose. */
export function judgeFunction(idle: IdleFunction, value: ValueKind | undefined): Rule | undefined {
  if (isDeliberate(idle)) return undefined;
  const [verb = ''] = wordsOf(idle.name.replace(/^handle(?=[A-Z_])/, ''));
  const takesInput = idle.parameters.length > 0;
  const namesInput = idle.parameters.some((name) => !name.startsWith('_'));
  const promisesWork = WORK_VERBS.has(verb) || (QUESTION_VERBS.has(verb) && namesInput && !idle.owner?.inherits);
  if (value === undefined)
    return isSampleName(idle.result) && !idle.name.toLowerCase().includes(wordsOf(idle.result)[0] ?? '')
      ? 'canned-return'
      : undefined;
  if (value === 'literal' || value === 'boolean') {
    const isCanned = promisesWork && (takesInput || /^(?:fetch|query|calculate|compute)$/.test(verb));
    return isCanned ? 'canned-return' : undefined;
  }
  const returnsNothing = value === 'nothing' || (value === 'null' && idle.returns === 'nothing');
  if (idle.logs && returnsNothing) return EFFECT_VERBS.has(verb) && !isMeantToLog(idle) ? 'empty-body' : undefined;
  const breaksType = idle.returns === 'value' && (value === 'null' || value === 'nothing');
  const isLookup =
    verb === 'get' && namesInput && (value === 'empty' || breaksType || wordsOf(idle.name).includes('by'));
  if (!promisesWork && !isLookup) {
    if (idle.owner?.inherits || (HOOK_VERBS.has(verb) && !breaksType)) return undefined;
    if (takesInput && !namesInput) return undefined;
    if (idle.owner && !takesInput && !returnsNothing && !breaksType && verb !== 'get') return undefined;
    if (value === 'null' && !takesInput && !breaksType) return undefined;
  }
  return returnsNothing ? 'empty-body' : 'empty-return';
}

function isDeliberate(idle: IdleFunction): boolean {
  const { name, owner, remarks } = idle;
  if (idle.needsNoBody || isDocumentedAsDeliberate(idle)) return true;
  if (wordsOf(name).length === 0 || wordsOf(name).some((word) => IDLE_WORDS.has(word))) return true;
  if (EXPLAINS_ABSENCE.test(remarks) || DELIBERATE.test(remarks) || FOR_SUBCLASSES.test(remarks)) return true;
  return owner !== undefined && (isBaseClass(owner) || isNullObject(owner));
}

function isMeantToLog({ name, owner, docs }: IdleFunction): boolean {
  return wordsOf(`${name} ${owner?.name} ${docs}`).some((word) => OUTPUT_WORDS.has(word.replace(/s$/, '')));
}
