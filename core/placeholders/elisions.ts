const CODE =
  '(?:code|implementation|file|class|component|module|function|method|logic|body|import|route|handler|field|case|endpoint|prop|content|getter|setter|member|config|setup)(?:e?s)?';
const UNCHANGED =
  '(?:(?:remains?|stays?|is|are) )?(?:unchanged|the same|same as before|as before|omitted|goes here|here)';
const DOTS = '(?:\\.{3}|…)';
const QUALIFIER =
  '(?:rest of|remainder of|remaining|existing|previous|other|original|more|additional)(?: the| your)?(?: \\w+){0,2}?';

/** Every elision holds one of these. */
export const ELISION_HINT =
  /\b(?:rest of|remainder of|remaining|existing|previous|unchanged|brevity|as before|omitted|the same|here)\b|\.\.\.|…/gi;

const ELISION = new RegExp(
  `^[[(]?(?:${[
    `${DOTS} ?[[(]?(?:keep )?${QUALIFIER} ${CODE}\\b.{0,40}`,
    `${DOTS} ?[[(]?(?:rest|existing|unchanged|same as (?:before|above)|and so on)\\b.{0,40}`,
    `(?:the |all |keep )?${QUALIFIER} ${CODE} ?(?:${DOTS}|\\(?${UNCHANGED})`,
    `(?:the )?(?:rest of (?:the |your )?|keep existing )${CODE}`,
    `(?:everything else|the rest|rest|${CODE}(?:,? (?:and )?${CODE})*) ${UNCHANGED}`,
    `.{0,60}(?:omitted|truncated|removed|skipped|elided) for brevity`,
  ].join('|')})[\\s.…)\\]]*$`,
  'i',
);
const OPENER = /^.*?(?:#|\/\/|\/\*|--)[\s#/*!-]*|^[\s*]+/;
const CLOSER = /(?:\*\/|-->)\}?$/;
const MAX_LINE_LENGTH = 250;

/** The words of a comment line that stands for code, if this is one. */
export function elisionIn(line: string): string | undefined {
  if (line.length > MAX_LINE_LENGTH) return undefined;
  const prose = line.replace(OPENER, '').trimEnd().replace(CLOSER, '').trimEnd();
  return ELISION.test(prose) ? prose : undefined;
}
