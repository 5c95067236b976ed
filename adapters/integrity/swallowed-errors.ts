import type { SgNode } from '@ast-grep/napi';

import type { Hit } from '../../core/integrity/rules.js';
import { isTestedAnswer, type TestedValues } from '../../core/integrity/tested-values.js';
import { wordsOf } from '../../core/placeholders/words.js';
import { fieldOf, hitAt, type Code } from './code.js';
import { constantOf } from './constants.js';
import { functionName, outcomeOf, statementsOf } from './shapes.js';

/** Words by which a function's name or documentation promises not to fail. */
const TOLERANT =
  /\b(?:try|safe|safely|valid|invalid|malformed|fall(?:s|ing)? ?back|never (?:throws|raises)|or (?:null|none|default)|cannot|fails?|failing|errors?|ignor(?:es|ed)|best effort|unreadable|corrupt)\b/;
/** Calls whose only way to report bad input is to throw. */
const THROWS_ON_BAD_INPUT =
  /\b(?:JSON\.parse|new (?:URL|RegExp)|decodeURI\w*|BigInt|atob|\w+Sync|readFile|json\.loads?|parse[A-Z]\w*)\(/;
const DOES_NOTHING =
  /^(?:pass|continue|return|\.\.\.);?$|^(?:print\(|console\.|_?log\w*\.|System\.(?:out|err)\.|\w+\.printStackTrace)/i;
const PROMISE_TO_THROW = /(?<!never |not )\b(?:raises|throws)\b[^.\n]*/gi;

/** Handlers that turn any error into silence or a constant, and any handler that answers with a tested value. */
export function findSwallowedErrors(code: Code, tested: TestedValues): Hit[] {
  return code.all('catch').flatMap((handler) => {
    const body = code.parts(handler).at(-1);
    if (!body) return [];
    const head = handler.text().slice(0, -body.text().length).trim();
    const value = constantOf(code, outcomeOf(code, body));
    const silent = statementsOf(code, body).every((statement) => DOES_NOTHING.test(statement.text()));
    const handled = statementsOf(code, body)
      .slice(0, -1)
      .some((statement) => !DOES_NOTHING.test(statement.text()));
    const hidesAll = code.rules.catchAll?.test(head) && (silent || (value && !handled)) && !tested.provokesErrors;
    const suspect = hidesAll || isTestedAnswer(value, tested);
    return suspect && !isIntended(code, handler) ? [hitAt('swallows-errors', handler, head)] : [];
  });
}

function isIntended(code: Code, handler: SgNode): boolean {
  if (THROWS_ON_BAD_INPUT.test(fieldOf(handler.parent(), 'body')?.text() ?? '')) return true;
  const owner = code.enclosing(handler, 'function');
  if (!owner) return false;
  const above = [owner, ...owner.ancestors().slice(0, 3)]
    .map((node) => node.prev())
    .find((node) => code.is(node, 'comment'));
  const first = code.parts(fieldOf(owner, 'body'))[0]?.child(0);
  const documentation = [functionName(owner), above?.text(), code.is(first, 'string') ? first?.text() : ''];
  return TOLERANT.test(wordsOf(documentation.join('\n').replace(PROMISE_TO_THROW, '')).join(' '));
}
