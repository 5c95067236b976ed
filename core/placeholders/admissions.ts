import { phrases } from './words.js';

const REAL = '(?:real|actual|proper|production|full|complete)';
const PRODUCT = '(?:implementation|app|application|system|project|service|scenario|version|deployment|setup|code)';
const STAND_IN =
  '(?:mock|mocked|fake|faked|dummy|stub|stubbed|placeholder|canned|hard-?coded|hard coded|simulated|sample)';
const WOULD = "(?:,|:)? (?:\\w+ ){0,2}?(?:would|\\w+'d)";
const REMOTE_WORK =
  '(?:api|network|database|db|server|backend|payment|http|email|login|authentication|upload|sending|fetching|saving|processing)';
const WORK = '(?:logic|code|implementation)';

/** Ways of saying that the code at hand only pretends. */
export const ADMISSION = phrases(
  [
    `in (?:a|an|the) ${REAL}(?:-world| world)? ${PRODUCT}`,
    `in (?:production|reality|real life)${WOULD}`,
    `(?:a|the) ${REAL} (?:implementation|version|one) (?:would|will|goes|comes)`,
    'would (?:normally|actually|typically) (?:call|fetch|query|send|save|connect|come from)',
    "(?:here|normally),? (?:we|you)(?: would|'d)",
    'this is where (?:\\w+ ){1,4}?(?:would|will) (?:go|happen|call|send|save|fetch|query)',
    `for now,? (?:we |we'll |let's )?(?:just |simply |always )?(?:return|returns|returning|pretend|simulate|hard-?code|fake|mock|stub|use (?:a )?${STAND_IN})`,
    "for now,? (?:we |we'll )?(?:just |simply )(?:log|print|assume|accept|allow|approve)",
    `(?:${STAND_IN}|returns?|returning|pretend|assume) (?:[\\w'"[\\]{}]+ ){0,4}?for now`,
    `${STAND_IN} (?:\\w+ ){0,3}?until (?:we|the)`,
    `(?:${STAND_IN}|simplified) (?:\\w+ ){0,2}?for (?:the )?(?:demo|demonstration)`,
    'for (?:demo|demonstration) purposes',
    '(?:mock|fake|dummy|stub|placeholder|simulated|temporary) implementation',
    `(?:return|returns|returning|use|using) (?:a |some )?(?:mock|mocked|fake|dummy|canned|simulated|hard-?coded) (?:data|response|result|user)s?`,
    '(?<=[#/*]\\s{0,4})(?:mock|mocked|fake|dummy|simulated) (?:\\w+ )?(?:data|response|result)s?',
    `(?<=[#/*]\\s{0,4})(?:simulate|simulating) (?:an? |the )?(?:successful|${REMOTE_WORK}|\\w+ (?:api|gateway) call)`,
    `(?<=[#/*]\\s{0,4})(?:just )?pretend (?:that )?(?:\\w+ ){1,3}(?:succeeded|worked|went through|was sent|sent)`,
    'this is (?:just |only )?an? (?:stub|placeholder|mock)(?= ?[-.,;:]| (?:for now|until|and)|\\s*$)',
    'stubbed(?: out)?(?=[\\s.*/]*$| for now| until)',
    `(?:replace|swap) (?:this |me |it |these )?(?:\\w+ )?(?:with|for|in) (?:an? |the |your )?(?:real|actual) (?:\\w+ )?(?:${WORK}|api|call|data|query|lookup|client|database|backend|service|one|thing)`,
    '(?:to|will) be implemented (?:later|soon|in (?:a|the) (?:future|later|next|follow))',
    '(?<=[#/*]\\s{0,4})(?:to be (?:implemented|done|written)|not (?:yet )?implemented(?: yet)?|unimplemented|tbd|wip|coming soon)(?=[\\s.!*/]*$| ?[-:;,])',
    'not (?:yet )?(?:wired|hooked) up(?: yet)?',
    'implement (?:this |it |me )?later',
    'implement (?:me|this)(?=[\\s.!*/]*$)',
    `your (?:\\w+ ){0,2}?${WORK} here`,
    `${WORK} (?:goes|go|will go|would go) here`,
    `(?:add|insert|put|implement) (?:\\w+ ){0,3}?${WORK} here`,
    'auto-generated (?:method|constructor|catch) (?:stub|block)',
  ],
  'im',
);

const CODE =
  '(?:code|implementation|file|class|component|module|function|method|logic|body|import|route|handler|field|case|endpoint|prop|content)(?:e?s)?';
const UNCHANGED =
  '(?:(?:remains?|stays?|is|are) )?(?:unchanged|the same|same as before|as before|omitted|goes here|here)';
const DOTS = '(?:\\.{3}|…)';
const QUALIFIER =
  '(?:rest of|remainder of|remaining|existing|previous|other|original|more)(?: the| your)?(?: \\w+){0,2}?';

/** Words that every elision holds. */
export const ELISION_HINT =
  /\b(?:rest of|remainder of|unchanged|brevity|as before|omitted|the same\W*$|keep existing)|(?:[#/*] ?[[(]?(?:\.{3}|…)|(?:\.{3}|…)[ */})\]]*\r?$)/im;

/** The whole of a comment line that stands for code. */
export const ELISION = new RegExp(
  `^[[(]?(?:${[
    `${DOTS} ?[[(]?(?:keep )?${QUALIFIER} ${CODE}\\b.{0,40}`,
    `${DOTS} ?[[(]?(?:rest|unchanged|same as (?:before|above)|and so on)\\b.{0,40}`,
    `(?:the |all |keep )?${QUALIFIER} ${CODE} ?(?:${DOTS}|${UNCHANGED})`,
    `(?:the )?(?:rest of (?:the |your )?|keep existing )${CODE}`,
    `(?:everything else|the rest|rest|${CODE}) ${UNCHANGED}`,
    `.{0,60}(?:omitted|truncated|removed|skipped|elided) for brevity`,
  ].join('|')})[\\s.…)\\]]*$`,
  'i',
);
