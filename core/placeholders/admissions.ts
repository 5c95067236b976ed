import { phrases } from './words.js';

const REAL = '(?:real|actual|proper|production|full|complete)';
const PRODUCT = '(?:implementation|app|application|system|project|service|scenario|version|deployment|setup)';
const DOUBLE = '(?:mock|mocked|fake|faked|dummy|stub|stubbed|placeholder|canned|simulated)';
const REMOTE_WORK =
  '(?:api|network|database|db|server|backend|payment|http|email|login|authentication|upload|sending|fetching|saving|processing|async)';
const WORK = '(?:logic|code|implementation)';
const OPENING = String.raw`(?<=(?:[#/*]|--|""")\s{0,8})`;
const CLOSING = String.raw`(?=[\s.!*/"]*$|\s?[-–—:;,(])`;

/** Ways of saying outright that the code at hand only pretends. */
const ADMISSION = phrases(
  [
    `in (?:a|an) ${REAL}(?:-world| world)? ${PRODUCT}`,
    `in (?:the )?(?:real|actual) (?:implementation|app|application|version)`,
    String.raw`in (?:production|reality|real life|practice)[,:]? (?:this|we|you|these)(?: \w+)?(?: would|'d)`,
    String.raw`(?:a|the) ${REAL} (?:implementation|version|one|app) (?:would|will|goes|comes)`,
    'would (?:normally|actually|typically) (?:call|fetch|query|send|save|connect|come from)',
    "(?:here|normally),? (?:we|you)(?: would|'d) (?:call|fetch|query|send|save|connect|store|check|validate|verify|implement|integrate|add|make)",
    String.raw`this is where (?:[\w']+ ){1,4}?(?:would|will) (?:go|happen|call|send|save|fetch|query)`,
    String.raw`${OPENING}(?:\w+ ){1,4}(?:will|would) (?:go|be (?:added|implemented|rendered)) here`,
    'for (?:demo|demonstration) purposes',
    `(?:${DOUBLE}|temporary) (?:implementation|logic)(?! (?:that|which|for tests|used))`,
    `${OPENING}(?:just )?(?:return|returns|returning|use|using) (?:a |some )?(?:${DOUBLE}|hard-?coded|sample) (?:data|response|result|user)s?`,
    String.raw`${OPENING}${DOUBLE} (?:\w+ )?(?:data|response|result|api call)s?`,
    String.raw`${OPENING}(?:simulate|simulating) (?:an? |the )?(?:successful|${REMOTE_WORK}|\w+ (?:api|gateway) call)(?! (?:failure|partition|outage|error))`,
    String.raw`${OPENING}(?:just )?pretend (?:that )?(?:\w+ ){1,4}(?:succeeded|worked|went through|sent|saved)`,
    `this is (?:just |only )?an? (?:stub|placeholder|mock)(?:${CLOSING}|\\.)`,
    `${OPENING}stubbed(?: out)?${CLOSING}`,
    String.raw`(?:replace|swap) (?:this |me |it |these )?(?:\w+ )?(?:with|for|in) (?:an? |the |your )?(?:real|actual) (?:\w+ )?(?:${WORK}|api|call|data|query|lookup|client|database|backend|service|integration)`,
    '(?:be implemented|implement(?: this| it| me)?|fill (?:this )?in|finish this) (?:later|soon|in (?:a|the) (?:future|later|next|follow))',
    `${OPENING}(?:to be (?:implemented|done|written)|not (?:yet )?implemented(?: yet)?|unimplemented|tbd|wip|coming soon|implement (?:me|this))${CLOSING}`,
    '(?:not yet (?:wired|hooked) up|not (?:wired|hooked) up yet)',
    String.raw`your (?:\w+ ){0,2}?${WORK} here`,
    `${WORK} (?:goes|go) here`,
    String.raw`(?:add|insert|put|implement) (?:\w+ ){0,3}?${WORK} here`,
    'auto-generated (?:method|constructor|catch) (?:stub|block)',
  ],
  'im',
);

// Most admissions take no set form. They name a shortcut, and in the same sentence put the real work off.
const SHORTCUT = phrases([
  DOUBLE,
  String.raw`hard-?cod(?:e|ed|ing)|hard coded`,
  'simulat(?:e|es|ing)|pretend|simplified|bypass(?:ed|ing)?',
  String.raw`(?:random|static|sample|fixed|empty) (?:\w+ )?(?:data|values?|list|array|numbers?|results?|readings?|scores?)`,
  '(?:just|simply|always) (?:return|log|print|assume|accept|allow|approve|succeed)(?:s|ing)?',
  String.raw`return(?:s|ing)? (?:an? )?(?:true|false|success|null|none|nil|empty|zero|0)`,
  String.raw`(?:skip|skipping|disabled?) (?:\w+ ){0,2}?(?:checks?|validation|verification|auth\w*)`,
  String.raw`(?:allow|accept|approve|let) (?:every|any|all)\w*`,
]);
const DEFERRAL = phrases([
  'for now|for the (?:time being|moment|demo|mvp|prototype)|for demo',
  '(?:temporary|temp)(?=\\s?[:-])',
  String.raw`until (?:[\w']+ ){1,5}?(?:lands?|ships?|exists?|(?:is|are) (?:ready|built|done|implemented|wired|in place|live))`,
  'until we (?:have|get|add|build|implement|integrate)',
  String.raw`(?:don't|do not|haven't|isn't|no) (?:\w+ ){1,4}?yet`,
  String.raw`(?:replace|swap|wire|connect|integrate|fetch|load)\w* (?:\w+ ){0,6}?later`,
  String.raw`(?:a|the) real (?:\w+ ){1,2}?would`,
]);

/** Every admission holds one of these, and a search for them is far quicker than one for the phrases. */
export const ADMISSION_HINT =
  /\b(?:real|actual|in an? (?:pro|full|comp)|would|here|demo|mock|fake|dummy|stub|placeholder|canned|simul|temp\b|temporary|hard.?cod|sample|pretend|later|soon|yet|until|for (?:now|the (?:time|moment|mvp|proto))|tbd|wip|(?:un)?implement(?:ed)?\b|to be (?:done|written)|in (?:production|practice)|(?:proper|production|full|complete) (?:impl|ver|one|app)|normally|fill|finish)/gi;

const SENTENCE = /(?:[^.!?]|[.!?](?!\s))+/g;

export function findAdmission(comment: string): { offset: number; matched: string } | undefined {
  const outright = ADMISSION.exec(comment);
  if (outright) return { offset: outright.index, matched: outright[0] };
  if (!DEFERRAL.test(comment)) return undefined;
  for (const { 0: sentence, index } of comment.matchAll(SENTENCE)) {
    const deferral = DEFERRAL.exec(sentence);
    if (deferral && SHORTCUT.test(sentence)) return { offset: index + deferral.index, matched: deferral[0] };
  }
  return undefined;
}
