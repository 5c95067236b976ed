// Finds public functions from the layout of the text alone. It shares nothing with the code that it measures.

const GENERICS = String.raw`(?:<(?:[^<>]|[=-]>|<(?:[^<>]|[=-]>|<[^<>]*>)*>)*>)?`;
const TS_MODIFIERS = String.raw`(?:(?:public|protected|static|async|abstract) )*`;

/**
 * `heads` match from the start of a line to where a first parameter goes. A function counts when each line that
 * encloses it, by indentation, passes `isPublicScope`.
 */
const LANGUAGES = {
  python: {
    heads: [/^ *(?:async )?def (?<name>[a-zA-Z]\w*|__init__)\((?:\s*(?:self|cls)\b[^,)]*,?)?/gm],
    parameter: (name) => `${name},`,
    isPublicScope: (line, text) =>
      /^\s*class [a-zA-Z]/.test(line) && (/^\s/.test(line) || isInAll(/class (\w+)/.exec(line)[1], text)),
    isLeftOut: ({ name, scopes, above }, text) =>
      /@.*(?:property|\.setter|\.deleter|\.getter)/.test(above) || (scopes.length === 0 && !isInAll(name, text)),
  },
  typescript: {
    heads: [
      new RegExp(
        String.raw`^export (?:default )?(?:async )?function\*? (?<name>[\w$]+)${GENERICS}\((?!\s*this:)`,
        'gm',
      ),
      new RegExp(
        String.raw`^export const (?<name>\w+) = (?:async )?(?:function ?\w*)?${GENERICS}\((?=[^()]*\)[^\n]*(?:=>|\{))`,
        'gm',
      ),
      /^(?:module\.)?exports\.(?<name>[a-zA-Z]\w*) = (?:async )?function ?\w* ?\(/gm,
      new RegExp(String.raw`^ {2,4}${TS_MODIFIERS}(?<name>[a-zA-Z]\w*)${GENERICS}\((?!\s*this:)`, 'gm'),
    ],
    parameter: (name, file) => (/\.tsx?$/.test(file) ? `${name}: symbol,` : `${name},`),
    isPublicScope: (line) => /^export (?:default )?(?:abstract )?(?:class|interface) /.test(line),
    // The last of several signatures is the implementation, which callers do not see.
    isLeftOut: ({ name, scopes }, _text, previous, next) =>
      previous?.name === name && next?.name !== name && !scopes.some((line) => line.includes('interface ')),
  },
  rust: {
    heads: [
      new RegExp(
        String.raw`^ *pub (?:(?:const|async|unsafe) )*fn (?<name>\w+)${GENERICS}\((?:\s*(?:&(?:'\w+ )?)?(?:mut )?self\b[^,)]*,?)?`,
        'gm',
      ),
    ],
    parameter: (name) => `${name}: u8,`,
    isPublicScope(line, text) {
      const type = new RegExp(String.raw`^\s*impl${GENERICS} (\w+)`).exec(line)?.[1];
      if (type) return !new RegExp(String.raw`^\s*(?:pub\(.*\) )?(?:struct|enum) ${type}\b`, 'm').test(text);
      return /^\s*(?:pub mod |(?!macro_rules)\w+! \{)/.test(line);
    },
  },
  go: {
    heads: [/^func (?:\((?:\w+ )?\*?[A-Z][^)]*\) )?(?<name>[A-Z]\w*)(?:\[.*?\])?\(/gm],
    parameter: (name) => `${name} uintptr,`,
    isPublicScope: () => false,
  },
  java: {
    heads: [/^[ \t]*public (?!.*\b(?:class|record|enum|interface) )[^=(;\n]*?(?<name>\w+)\(/gm],
    parameter: (name) => `Added ${name},`,
    isPublicScope: (line) => /^\s*public (?:\w+ )*(?:class|interface|enum) /.test(line),
  },
};

function isInAll(name, text) {
  const list = /^__all__ = [[(]([^\])]*)/m.exec(text)?.[1];
  return list === undefined || new RegExp(`["']${name}["']`).test(list);
}

/** Gives each public function a required first parameter with a name of its own, its `marker`. */
export function addRequiredParameters(language, file, text) {
  const { heads, parameter, isPublicScope, isLeftOut } = LANGUAGES[language];
  const sites = heads
    .flatMap((head) => [...text.matchAll(head)])
    .toSorted((one, other) => one.index - other.index)
    .map((match) => locate(match, text))
    .filter(({ scopes, isInComment }) => !isInComment && scopes.every((line) => isPublicScope(line, text)))
    .filter((site, index, all) => !isLeftOut?.(site, text, all[index - 1], all[index + 1]))
    .map((site, index) => ({ ...site, marker: `added${index}x` }));
  let changed = text;
  for (const { end, marker } of sites.toReversed()) {
    const comma = /[(,]/.test(text[end - 1]) ? '' : ', ';
    const isLast = /^\s*\)/.test(text.slice(end, end + 80));
    changed =
      changed.slice(0, end) + comma + parameter(marker, file).slice(0, isLast ? -1 : undefined) + changed.slice(end);
  }
  return { text: changed, sites };
}

function locate(match, text) {
  const before = text.slice(0, match.index);
  const lines = before.split('\n');
  const scopes = [];
  let depth = match[0].search(/\S/);
  for (const line of lines.toReversed()) {
    const indent = line.search(/\S/);
    if (depth === 0) break;
    if (indent === -1 || indent >= depth || /^\s*(?:[#*{)>]|\/[/*]|where\b)/.test(line)) continue;
    // The rest of a wrapped header, such as `extends Base {`.
    if (/^\s*(?:extends|implements)\b/.test(line)) continue;
    scopes.push(line);
    depth = indent;
  }
  const lastComment = lines.findLastIndex((line) => /^\s*\/\*/.test(line));
  const isInComment =
    lastComment > lines.findLastIndex((line) => line.includes('*/')) || before.split('"""').length % 2 === 0;
  const above = /(?:^ *@.*\n)*$(?![^])/m.exec(before.slice(-300))?.[0] ?? '';
  return {
    name: match.groups.name,
    line: lines.length,
    end: match.index + match[0].length,
    scopes,
    above,
    isInComment,
  };
}
