import { isTranslation } from './file-roles.js';
import { isSecretValue, looksRandom, strengthOf } from './secret-values.js';

export interface Secret {
  value: string;
  offset: number;
  /** What it is, in words that do not give it away. */
  label: string;
  /** Whether its format is a provider's own, so that it counts in tests and documentation too. */
  isIssued: boolean;
}

const HINT = /pass|pwd|secret|token|key|credential|auth|bearer|(?<![a-z])pat\b/gi;
const NAME_CHARACTER = /[\w-]/;
const MAX_NAME_LENGTH = 80;

const TYPE = String.raw`(?:[?!]?[ \t]*:[ \t]*[\w&'.<>[\]| ]{1,40}?|[ \t]+string|\[\d*\])`;
const FALLBACK = String.raw`[\w.$]{1,60}(?:[[(]["'][\w.-]{1,60}["'][\])])?\s{0,20}(?:\|\||\?\?|or)\s{0,20}`;
const WRAPPER = String.raw`(?:(?:String::from|\[\]byte|Buffer\.from|new String|Secret\w*|Some)\(|[bru@])`;
const QUOTED = String.raw`(?<quote>["'\`])(?:(?:Bearer|Basic|[Tt]oken) )?(?<value>(?:(?!\k<quote>)\S){1,2000})\k<quote>`;

/** Each of these is tried just after a name. */
const ASSIGNED = new RegExp(
  String.raw`["'\`]?\]?${TYPE}?[ \t]{0,40}(?::=|=>|\?\?=|\|\|=|[:=])\s{0,40}(?:${FALLBACK})?${WRAPPER}?${QUOTED}`,
  'yd',
);
const DEFAULTED = new RegExp(String.raw`(?:["'][\])])?\s{0,20}(?:\|\||\?\?|or\b)\s{0,20}${QUOTED}`, 'yd');
const SECOND_ARGUMENT = new RegExp(String.raw`["'],[ \t]{0,4}(?:default=)?${QUOTED}\)`, 'yd');
const ONLY_ARGUMENT = new RegExp(String.raw`\(${QUOTED}\)`, 'yd');
const DEFINED = new RegExp(String.raw`[ \t]{1,40}${QUOTED}`, 'yd');
const ELEMENT = /(?:>|" value=")(?<value>[^\s<"]{1,2000})[<"]/dy;
const BARE = /[ \t]{0,40}[:=][ \t]{0,40}(?<value>[^\s"'`$&*!|>{[]\S{0,2000})(?=[ \t]*(?:[#\\].*)?$)/dmy;

const TAKES_NAME_AND_VALUE = /(?:env\w*|environ\.\w+|define|\.(?:set|put|add)\w*|header|getProperty)\(["']$/i;
const SETTINGS_FILE =
  /(?:^|\/)(?:\.env[\w.-]*|\.\w+rc|credentials|(?:Docker|Make)file[\w.]*)$|\.(?:env|ya?ml|ini|cfg|conf|cnf|properties|sh|bash|zsh|txt|md)$/;

/** The values that are given to a secret's name, in code, data or settings. */
export function findSecretAssignments(path: string, text: string): Secret[] {
  const secrets: Secret[] = [];
  for (const { name, start, end } of hintedNames(text)) {
    const strength = strengthOf(name);
    if (!strength) continue;
    const before = text.slice(Math.max(0, start - 40), start);
    // In `ok ? "password" : "text2"` the colon assigns nothing.
    if (/\?\s*["']$/.test(before)) continue;
    for (const form of formsFor(path, name, before)) {
      form.lastIndex = end;
      const match = form.exec(text);
      const [value, offset] = [match?.groups?.value, match?.indices?.groups?.value?.[0]];
      if (value === undefined || offset === undefined || !isSecretValue(strength, value)) continue;
      if (isTranslation(path) && !looksRandom(value)) continue;
      secrets.push({ value, offset, label: `the value of ${name}`, isIssued: false });
      break;
    }
  }
  return secrets;
}

function formsFor(path: string, name: string, before: string): RegExp[] {
  return [
    ASSIGNED,
    DEFAULTED,
    ...(TAKES_NAME_AND_VALUE.test(before) ? [SECOND_ARGUMENT] : []),
    ...(/^(?:set|with)[A-Z_]/i.test(name) ? [ONLY_ARGUMENT] : []),
    ...(before.endsWith('#define ') ? [DEFINED] : []),
    ...(/(?:<|(?:name|key)=")[\w.]*$/.test(before) ? [ELEMENT] : []),
    ...(SETTINGS_FILE.test(path) && !/[${]$/.test(before) ? [BARE] : []),
  ];
}

function* hintedNames(text: string): Generator<{ name: string; start: number; end: number }> {
  let end = 0;
  for (const { index } of text.matchAll(HINT)) {
    if (index < end) continue;
    let start = index;
    while (NAME_CHARACTER.test(text.charAt(start - 1))) start--;
    for (end = index; NAME_CHARACTER.test(text.charAt(end));) end++;
    if (end - start <= MAX_NAME_LENGTH) yield { name: text.slice(start, end), start, end };
  }
}
