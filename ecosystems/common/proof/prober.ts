// A probe is a first statement that records each call of a function, and returns a substitute when told to.
// Probes and the gate share two files in a folder whose path is written into the probes, so no variable has to survive.
//   knock-outs  one line a function: id, `neutral` or `different`, and the detail of its recorded result.
//   events      lines of id, event and data: `loaded`, `entered` with frames, `result` with kind and detail, `knocked`.
// A probe that can tell which test is running also writes `during`, once a test, with the test's file and its titles.
// With no titles, the call came outside any test, or in a set-up that several may share.
// A mark is a probe in a branch of a function. It writes only `during`, and stops with no titles after 100,000 hits.
// Fields are separated by tabs. A probe that cannot write its event throws, so that silence means "not called".
import type { SgNode } from '@ast-grep/napi';
import type { SourceText } from '../../../platform/files/source.js';

export const RESULT_KINDS = ['nothing', 'number', 'string', 'boolean', 'collection', 'other'] as const;
export type ResultKind = (typeof RESULT_KINDS)[number];

/** A function that is proven on its own. Small closures are part of the function that holds them. */
export interface FunctionSite {
  node: SgNode;
  body: SgNode;
  name: string;
  /** Its class, type or module. */
  owner?: string;
  /** What it returns; `observed` when only a run can tell. Unset when its calls can be recorded but not replaced. */
  result?: ResultKind | 'observed';
  /** Set for what no test is asked of: an abstract body, an entry point, `__repr__` and its kin. */
  isExempt?: boolean;
  /** Set when it may be left out of this machine's build, so that silence proves nothing. */
  isConditional?: boolean;
  /** Set when it cannot hold a probe. */
  isSealed?: boolean;
}

export interface Mark {
  id: number;
  /** The statement with which a branch begins. */
  node: SgNode;
}

export interface Probe {
  id: number;
  site: FunctionSite;
  /** In source order. */
  marks: Mark[];
}

export interface ProbedFile extends SourceText {
  root: SgNode;
  /** In source order, and never empty. */
  probes: [Probe, ...Probe[]];
  /** Absolute. It holds the two shared files. */
  folder: string;
  /** The text of `runtimeFile`, and where a copy of it lies. */
  runtime: SourceText;
}

/** How the proof gate reads a language's functions, and puts probes into them. */
export interface Prober {
  /** In source order. */
  listFunctions(root: SgNode, file: string): FunctionSite[];
  /** The kinds of node whose children are statements. */
  blocks: string[];
  /** The statements with which branches begin. Set where a probe can tell which test is running. */
  listBranches?(root: SgNode): SgNode[];
  /** Whether an edit to this node changes nothing at run time, as one to a type or a docstring. */
  isInert?(node: SgNode): boolean;
  /** The code behind the probes, relative to `ecosystems/`. `__FOLDER__` in it becomes the folder's path, as a string. */
  runtimeFile: string;
  /** The file with its probes, and any file that they need beside it. */
  instrument(file: ProbedFile): SourceText[];
  /** Set where a test may load an installed copy in place of the source. Such probes also report `loaded`. */
  reportsLoading?: boolean;
  /** Variables that keep the tools from replaying a cached result, or from refusing the probes' style. */
  environment?(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
  /** Finds a failure that a substitute caused by accident, with no assertion involved. */
  crash: RegExp;
}
