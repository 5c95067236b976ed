// Tells a secret from a name, a label or a placeholder.

/** How sure a name makes it that its value is a secret. A `key` is often a map's, and a `token` a parser's. */
export type NameStrength = 'password' | 'token' | 'key';

const PASSWORD_NAME =
  /(?:password|passwd|passphrase|(?:^| )pwd|(?:db|database|admin|root|user|smtp|mail|ftp|redis|mysql|auth|store|key) ?pass|secret|(?:api|access|secret|private|signing|encryption|auth|master|jwt|hmac) ?key)$/;
const TOKEN_NAME = /(?:token|credentials?|(?:^| )(?:pass|auth|authorization|bearer|pat))$/;
const KEY_NAME = / key$/;
const NAME_SUFFIX = /(?: ?\d+| (?:prod|production|dev|staging|live|value|base|str|string|hex|bytes|b|v|old|new))+$/;
/** Such a name holds something about a secret, or a key that is meant to be seen. */
const OTHER_NAME =
  /\b(?:public|pub|publishable|site|search|cache|idempotency|routing|page|next|cursor|continuation|example|sample|dummy|fake|mock|test|invalid|wrong|hashed|encrypted|err|error|label|field|param|header|attr|prop|property|msg|icon|show|hide|forgot|has|is)\b/;

const TEMPLATE = /^[$%<{*[(@#!&]\W|^\$[A-Za-z_]\w*$|^[<{[(].*[>}\])]$|\$[{(]|#\{|\{\w*\}|\{\{|%[sv(]|^(%|@|__).+\1$/;
const PLACEHOLDER =
  /example|change[-_ ]?(?:me|this|it)|replace|placeholder|dummy|redacted|MASKED_SECRET|sample|not[-_]?a?[-_]?(?:real|secret|set|used)|(?<![a-z])(?:your|fake|mock|todo|insert|foobar|here$)|x{4}|\*{3}|\.{3}|…|(.)\1{7}/i;
const TEST_VALUE = /^test|(?:^|[-_])(?:test|testing|dev|demo|local)(?:[-_]|$)/i;
const POINTER =
  /^(?:~|\.{0,2})\/[\w.-]+(?:\/[a-z._-]+)*\/?$|^\/[a-z._-]+\/|^[\w+]+:\/\/|^(?:arn|urn|env|vault|file|classpath):|\.(?:pem|key|json|txt|crt|p12|jks|ya?ml|html|[jt]s)$/;
const VERSION = /^[~^<>=v]*\d+\.[\dx*]+(?:\.|$)|^(?:workspace|npm):/;
const DIGEST = /^\$(?:2[aby]|argon2\w*|[156y])\$|^(?:sha\d+|md5|pbkdf2\w*)[-:$]|^ENC[[(]|^0x[\da-f]{40}$/i;
const PATTERN = /\\[dswb]|\[\^|\[\w-\w|\(\?|\.[*+]/;
const ORDINARY_WORD =
  /^(?:pass(?:word|wd|phrase)?|secrets?|token|required|optional|undefined|disabled|enabled|postgres(?:ql)?|database|username|standard|external|internal|generated?|encrypted|anonymous|sensitive|credentials?|authorization|keychain|localhost|inherit|default|unknown)$/i;
const SECRET_WORD = /pass(?:word|wd)|secret|token|key|credential/i;

export function wordsOf(name: string): string[] {
  return name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g)?.map((word) => word.toLowerCase()) ?? [];
}

export function strengthOf(name: string): NameStrength | undefined {
  const words = wordsOf(name).join(' ').replace(NAME_SUFFIX, '');
  if (OTHER_NAME.test(words)) return undefined;
  if (PASSWORD_NAME.test(words)) return 'password';
  if (TOKEN_NAME.test(words)) return 'token';
  return KEY_NAME.test(words) ? 'key' : undefined;
}

export function isPlaceholder(value: string): boolean {
  return TEMPLATE.test(value) || PLACEHOLDER.test(value);
}

/** Whether the password in an address is one. */
export function isRealPassword(value: string): boolean {
  return !isPlaceholder(value) && !TEST_VALUE.test(value) && !value.includes('$') && !isWords(value);
}

export function isSecretValue(strength: NameStrength, value: string): boolean {
  if (value.length < 6 || /[^!-~]/.test(value) || isPlaceholder(value)) return false;
  if ([TEST_VALUE, POINTER, VERSION, DIGEST, PATTERN].some((pattern) => pattern.test(value))) return false;
  if (strength === 'key') return value.length >= 20 && looksRandom(value);
  if (strength === 'token') return value.length >= 10 && !isWords(value) && /^[\w.~+/=:-]+$/.test(value);
  return /[a-z\d]{2}/i.test(value) && (!isWords(value) || isPassphrase(value));
}

/** Letters and digits that change places more often than they do in any name. */
export function looksRandom(value: string): boolean {
  const changes = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return changes >= Math.max(3, value.length / 5);
}

/** A name or a label, such as `access_token`, `X-Api-Key` or `oauth2.clientSecret`. */
function isWords(value: string): boolean {
  const letters = value.replace(/oauth2|base64|sha\d+|utf8|[a-z]2[a-z]{2}(?![a-z])|(?<![a-z])[sv]\d(?!\d)/gi, 'x');
  return /^[@#.:-]*[A-Za-z_][A-Za-z_.:/-]*$/.test(letters) && !looksRandom(value);
}

/** Plain words can be a password too: `supersecret`, `correct-horse-battery`. */
function isPassphrase(value: string): boolean {
  if (/^(?:my|super|top|very)[-_]?(?:super[-_]?)?secret/i.test(value)) return true;
  if (SECRET_WORD.test(value) || ORDINARY_WORD.test(value)) return false;
  return /^[a-z]{8,}$|^[a-z]{3,}(?:-[a-z]{3,}){2,}$/.test(value);
}
