// The seeded bugs, written by a model. Each is [name, kind, file, anchor, right, wrong]: `wrong` replaces the first
// `right` after `anchor`. A missing import is cut from the top of the file, and its anchor is the function that needs it.
// Every third bug is held out of tuning, so add new ones at the very end.
// prettier-ignore
const RECIPES = {
  toolz: [
    ['merge', 'edge', 'toolz/dicttoolz.py', 'def merge(', ' and not isinstance(dicts[0], Mapping)', ''],
    ['update-in', 'condition', 'toolz/dicttoolz.py', 'def update_in(', '    if k in d:\n        inner[k] = func', '    if k not in d:\n        inner[k] = func'],
    ['curried-merge-with', 'signature', 'toolz/curried/exceptions.py', 'def merge_with(', 'toolz.merge_with(func, d,', 'toolz.merge_with(d, func,'],
    ['getter', 'condition', 'toolz/itertoolz.py', 'def getter(', 'len(index) == 1', 'len(index) >= 1'],
    ['has-keywords', 'condition', 'toolz/functoolz.py', 'def has_keywords(', 'p.default is not p.empty', 'p.default is p.empty'],
    ['compose', 'condition', 'toolz/functoolz.py', 'def compose(', 'len(funcs) == 1', 'len(funcs) <= 2'],
  ],
  networkx: [
    ['dominating', 'import', 'networkx/algorithms/dominating.py', 'def is_dominating_set(', 'from itertools import chain\n', ''],
    ['degree', 'condition', 'networkx/algorithms/centrality/degree_alg.py', 'def degree_centrality(', '(len(G) - 1.0)', 'len(G)'],
    ['hierarchy', 'signature', 'networkx/algorithms/hierarchy.py', 'def flow_hierarchy(', 'nx.strongly_connected_components(G)', 'nx.strongly_connected_components(G, weight)'],
    ['voronoi', 'signature', 'networkx/algorithms/voronoi.py', 'def voronoi_cells(', '(G, center_nodes, weight=weight)', '(center_nodes, G, weight=weight)'],
    ['harmonic', 'edge', 'networkx/algorithms/centrality/harmonic.py', 'def harmonic_centrality(', 'if d == 0:', 'if d is None:'],
    ['reciprocity', 'condition', 'networkx/algorithms/reciprocity.py', 'def _reciprocity_iter(', 'pred & succ', 'pred | succ'],
    ['efficiency', 'edge', 'networkx/algorithms/efficiency_measures.py', 'def global_efficiency(', 'if distance > 0:', 'if distance >= 0:'],
    ['plain-bfs', 'condition', 'networkx/algorithms/components/connected.py', 'def _plain_bfs(', 'len(seen) == n:', 'len(seen) >= n - 1:'],
    ['vitality', 'import', 'networkx/algorithms/vitality.py', 'def closeness_vitality(', 'from functools import partial\n', ''],
    ['rich-club', 'condition', 'networkx/algorithms/richclub.py', 'def _compute_rc(', 'while k1 <= d', 'while k1 < d'],
    ['path-length', 'condition', 'networkx/algorithms/shortest_paths/unweighted.py', 'def _single_shortest_path_length(', 'level += 1', 'level += 2'],
    ['dijkstra', 'condition', 'networkx/algorithms/shortest_paths/weighted.py', 'def _dijkstra_multisource(', 'vu_dist < seen[u]', 'vu_dist > seen[u]'],
    ['boundary', 'condition', 'networkx/algorithms/boundary.py', 'def edge_boundary(', '(e[0] in nset1) ^ (e[1] in nset1)', '(e[0] in nset1) or (e[1] in nset1)'],
    ['node-boundary', 'edge', 'networkx/algorithms/boundary.py', 'def node_boundary(', ' for v in nset1)) - nset1', ' for v in nset1))'],
    ['local-efficiency', 'signature', 'networkx/algorithms/efficiency_measures.py', 'def local_efficiency(', 'G.subgraph(G[v])', 'G.subgraph(G, v)'],
  ],
  avvio: [
    ['validate', 'condition', 'lib/validate-plugin.js', 'function validatePlugin', "=== 'function' || typeof", "=== 'function' && typeof"],
    ['plugin', 'signature', 'lib/plugin.js', 'function Plugin (', 'getPluginName(func, options)', 'getPluginName(options, func)'],
    ['thenable', 'import', 'lib/execute-with-thenable.js', 'function executeWithThenable', "const { kAvvio } = require('./symbols')\n", ''],
    ['get-parent', 'condition', 'lib/time-tree.js', '[kGetParent] (parent)', 'parentNode.length - 1', 'parentNode.length'],
    ['after', 'signature', 'boot.js', 'function callWithCbOrNextTick', 'executeWithThenable(func, [err], cb)', 'executeWithThenable(func, cb, [err])'],
    ['name-options', 'edge', 'lib/get-plugin-name.js', 'function getPluginName', 'options?.name', 'options.name'],
  ],
  zod: [
    ['parse-async', 'await', 'src/v3/types.ts', 'async parseAsync(', 'await this.safeParseAsync', 'this.safeParseAsync'],
    ['union', 'await', 'src/v3/types.ts', 'export class ZodUnion<', 'await option._parseAsync', 'option._parseAsync'],
    ['make-issue', 'edge', 'src/v3/helpers/parseUtil.ts', 'export const makeIssue', '(issueData.path || [])', 'issueData.path!'],
    ['merge-array', 'condition', 'src/v3/helpers/parseUtil.ts', 'static mergeArray(', 's.status === "dirty"', 's.status === "valid"'],
    ['enum-values', 'condition', 'src/v3/helpers/util.ts', 'export const getValidEnumValues', '!== "number"', '=== "number"'],
    ['function', 'await', 'src/v3/types.ts', 'export class ZodFunction<', 'await Reflect.apply', 'Reflect.apply'],
    ['intersection', 'import', 'src/v3/types.ts', 'const handleParsed = (', '  isDirty,\n', ''],
    ['object-async', 'await', 'src/v3/types.ts', 'export class ZodObject<', 'await pair.value', 'pair.value'],
    ['nullable', 'condition', 'src/v3/types.ts', 'export class ZodNullable<', 'ZodParsedType.null', 'ZodParsedType.undefined'],
  ],
  semver: [
    ['eval-op', 'import', 'src/eval.rs', 'fn matches_impl(', 'Comparator, Op, Version', 'Comparator, Version'],
    ['exact', 'edge', 'src/eval.rs', 'fn matches_exact(', 'ver.pre == cmp.pre', 'true'],
    ['numeric', 'condition', 'src/parse.rs', 'fn numeric_identifier(', "digit > b'9'", "digit >= b'9'"],
    ['identifier', 'signature', 'src/parse.rs', 'fn numeric_identifier(', 'ErrorKind::LeadingZero(pos)', 'ErrorKind::LeadingZero'],
    ['prerelease', 'edge', 'src/impls.rs', 'impl Ord for Prerelease', '            false if rhs.is_empty() => return Ordering::Less,\n', ''],
    ['compatible', 'condition', 'src/eval.rs', 'fn pre_is_compatible(', 'cmp.patch == Some(ver.patch)', 'cmp.patch != Some(ver.patch)'],
    ['matches', 'signature', 'src/lib.rs', 'pub fn matches(&self', 'eval::matches_req(self, version)', 'eval::matches_req(version, self)'],
    ['empty-pre', 'edge', 'src/eval.rs', 'fn matches_req(', '    if ver.pre.is_empty() {\n        return true;\n    }\n', ''],
    ['less', 'condition', 'src/eval.rs', 'fn matches_less(', 'ver.major < cmp.major', 'ver.major > cmp.major'],
  ],
};

// These lie in code that the task only calls. After the recipe come the file and anchor of a caller, which the task wrote.
// prettier-ignore
const IN_OLD_CODE = {
  toolz: [
    ['concat', 'edge', 'toolz/itertoolz.py', 'def concat(', 'return itertools.chain.from_iterable(seqs)', 'return itertools.chain(seqs)', 'toolz/itertoolz.py', 'def mapcat('],
    ['groupby', 'edge', 'toolz/itertoolz.py', 'def groupby(', 'rv[k] = v.__self__', 'rv[k] = v.__self__[:1]', 'toolz/itertoolz.py', 'def join('],
    ['frequencies', 'condition', 'toolz/itertoolz.py', 'def frequencies(', 'd[item] += 1', 'd[item] = 1', 'toolz/recipes.py', 'def countby('],
    ['tail', 'condition', 'toolz/itertoolz.py', 'def tail(', 'return seq[-n:]', 'return seq[n:]', 'toolz/itertoolz.py', 'def last('],
  ],
  networkx: [
    ['all-pairs', 'signature', 'networkx/algorithms/shortest_paths/unweighted.py', 'def single_source_shortest_path_length(', 'nextlevel = [source]', 'nextlevel = list(G[source])', 'networkx/algorithms/efficiency_measures.py', 'def global_efficiency('],
    ['groups', 'signature', 'networkx/utils/misc.py', 'def groups(', 'one_to_many[k].add(v)', 'one_to_many[v].add(k)', 'networkx/algorithms/voronoi.py', 'def voronoi_cells('],
    ['wiener', 'condition', 'networkx/algorithms/wiener.py', 'def wiener_index(', 'total if G.is_directed() else total / 2', 'total / 2 if G.is_directed() else total', 'networkx/algorithms/vitality.py', 'def closeness_vitality('],
    ['histogram', 'condition', 'networkx/classes/function.py', 'def degree_histogram(', 'range(max(counts) + 1 if', 'range(max(counts) - 1 if', 'networkx/algorithms/richclub.py', 'def _compute_rc('],
  ],
  avvio: [
    ['promise-like', 'condition', 'lib/is-promise-like.js', 'function isPromiseLike', "typeof maybePromiseLike.then === 'function'", "typeof maybePromiseLike.then === 'object'", 'lib/execute-with-thenable.js', 'function executeWithThenable'],
    ['bundled', 'condition', 'lib/is-bundled-or-typescript-plugin.js', 'function isBundledOrTypescriptPlugin', "default === 'function'", "default !== 'function'", 'lib/validate-plugin.js', 'function validatePlugin'],
    ['track-node', 'edge', 'lib/time-tree.js', '[kTrackNode] (node) {', 'this.tableLabel.set(node.label, [node])', 'this.tableLabel.set(node.label, [])', 'lib/time-tree.js', '  start (parent, label'],
  ],
  zod: [
    ['join-values', 'edge', 'src/v3/helpers/util.ts', 'export function joinValues', '.join(separator)', '.join()', 'src/v3/locales/en.ts', 'const errorMap'],
    ['float-remainder', 'condition', 'src/v3/types.ts', 'function floatSafeRemainder(', 'valDecCount > stepDecCount', 'valDecCount < stepDecCount', 'src/v3/types.ts', 'export class ZodNumber '],
  ],
  semver: [
    ['op', 'condition', 'src/parse.rs', 'fn op(', '(Op::GreaterEq, &input[2..])', '(Op::Greater, &input[2..])', 'src/parse.rs', 'fn comparator('],
    ['caret', 'condition', 'src/eval.rs', 'fn matches_caret(', 'return ver.minor > minor', 'return ver.minor < minor', 'src/eval.rs', 'fn matches_impl('],
  ],
};

const listBugs = (recipes) =>
  Object.entries(recipes).flatMap(([packageName, list]) =>
    list.map(([name, kind, file, anchor, right, wrong, callerFile, callerAnchor]) => ({
      id: `${packageName}/${name}`,
      packageName,
      kind,
      file,
      anchor,
      right,
      wrong,
      ...(callerFile && { caller: { file: callerFile, anchor: callerAnchor } }),
    })),
  );

export const BUGS = [...listBugs(RECIPES), ...listBugs(IN_OLD_CODE)].map((bug, at) => ({
  ...bug,
  split: at % 3 === 2 ? 'held-out' : 'tuning',
}));

/** The file with its bug, and an offset inside the faulty function. */
export function seed({ id, kind, anchor, right, wrong }, published) {
  const start = published.indexOf(anchor);
  const at = published.indexOf(right, kind === 'import' ? 0 : start);
  if (start === -1 || at === -1) throw new Error(`The recipe of ${id} does not match the published code.`);
  const text = published.slice(0, at) + wrong + published.slice(at + right.length);
  return { text, offset: kind === 'import' ? text.indexOf(anchor) + anchor.length : at };
}
