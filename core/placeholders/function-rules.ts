import type { IdleFunction } from './facts.js';
import { isBaseClass, isDocumentedAsDeliberate, isNullObject, saysIdleOnPurpose } from './intent.js';
import type { Rule } from './rules.js';
import { isSampleName, namesRecord } from './stand-ins.js';
import type { ValueKind } from './values.js';
import { asksQuestion, EFFECT_VERBS, HOOK_VERBS, verbOf, WORK_VERBS } from './verbs.js';
import { wordSet, wordsOf } from './words.js';

/** Names that say the function is a no-op or a default. */
const IDLE_WORDS = wordSet(
  'noop nop nothing null nil empty zero default defaults initial ignore always never hook none',
);
const OUTPUT_WORDS = wordSet('console log logger logging stdout print dry debug terminal');
const FROM_OUTSIDE = wordSet('fetch query calculate compute');
const RECORD = /^(?:vec!|\[\]\w+|\w+\.\w+)?[[({].*[:=(]/s;

/** The rule that an idle function breaks, unless something shows that it is idle on purpose. */
export function judgeFunction(idle: IdleFunction, value: ValueKind | undefined): Rule | undefined {
  const rule =
    value === undefined || value === 'literal' || value === 'boolean'
      ? judgeAnswer(idle, value)
      : judgeEmptiness(idle, value);
  return rule && !isDeliberate(idle) ? rule : undefined;
}

function judgeAnswer(idle: IdleFunction, value: ValueKind | undefined): Rule | undefined {
  const { name, parameters, result } = idle;
  const verb = verbOf(name);
  if (value === undefined) {
    return isSampleName(result) && !wordsOf(name).includes(wordsOf(result)[0] ?? '') ? 'canned-return' : undefined;
  }
  const holdsRecords = /^(?:get|list|load|find)$/.test(verb) && namesRecord(name) && RECORD.test(result);
  const ignoresInput = parameters.length > 0 && (WORK_VERBS.has(verb) || (asksQuestion(name) && !idle.owner?.inherits));
  return holdsRecords || ignoresInput || FROM_OUTSIDE.has(verb) ? 'canned-return' : undefined;
}

function judgeEmptiness(idle: IdleFunction, value: ValueKind): Rule | undefined {
  const { name, owner, parameters } = idle;
  const verb = verbOf(name);
  const returnsNothing = value === 'nothing' || (value === 'null' && idle.returns === 'nothing');
  if (idle.logs && returnsNothing) return EFFECT_VERBS.has(verb) && !isMeantToLog(idle) ? 'empty-body' : undefined;

  const rule = returnsNothing ? 'empty-body' : 'empty-return';
  const breaksType = idle.returns === 'value' && value !== 'empty';
  const usesNames = parameters.some((parameter) => !parameter.startsWith('_'));
  const isLookup =
    verb === 'get' && (namesRecord(name) || (usesNames && (value === 'empty' || wordsOf(name).includes('by'))));
  if (WORK_VERBS.has(verb) || isLookup) return rule;
  // What is left has a name that promises little, so it takes less to excuse it.
  if (owner?.inherits || (HOOK_VERBS.has(verb) && !breaksType)) return undefined;
  if (breaksType || parameters.length > 0) return rule;
  const isConstant = value === 'null' || (value === 'empty' && owner !== undefined && verb !== 'get');
  return isConstant && !returnsNothing ? undefined : rule;
}

function isDeliberate(idle: IdleFunction): boolean {
  const { name, owner, remarks } = idle;
  const words = wordsOf(name);
  if (words.length === 0 || words.some((word) => IDLE_WORDS.has(word))) return true;
  if (idle.needsNoBody || isDocumentedAsDeliberate(idle) || saysIdleOnPurpose(remarks)) return true;
  return owner !== undefined && (isBaseClass(owner) || isNullObject(owner));
}

function isMeantToLog({ name, owner, docs }: IdleFunction): boolean {
  return wordsOf(`${name} ${owner?.name} ${docs}`).some((word) => OUTPUT_WORDS.has(word.replace(/s$/, '')));
}
