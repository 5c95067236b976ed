// What a file is for, going by its path.
import { posix } from 'node:path';
import { findProductFolder } from './common/tools/test-conventions.js';
import { findReasonToSkipPath } from './skip-reason.js';
import { isTestPath } from './test-paths.js';
import { fileConventions, fitsConvention } from './tools.js';

const LOCK_FILE = /(?:\.lock(?:b|file)?|[.-]lock\.(?:json|ya?ml|toml|hcl)|(?:^|\/)Package\.resolved)$/;
const DOCUMENT = /\.(?:mdx?|rst|adoc)$/i;
const ILLUSTRATION =
  /(?:^|\/)_?(?:docs?|docs_src|documentation|examples?|samples?|demos?|tutorials?|playground|benchmarks?|bench)\/|[-_](?:examples|samples)\/|[._-](?:example|sample|template|dist)(?:\.\w+)?$/i;
/** A script or folder that shows or tries something, by its name: `demo_upload.py`, `example-usage.ts`, `test-login.mjs`. */
const DEMONSTRATION =
  /(?:^|\/)(?:(?:demo|examples?)(?:[-_][\w-]+)?|test-[\w-]+|[\w-]+[-_](?:demo|examples))\.\w+$|(?:^|\/)(?:example|demo|test)[-_][\w-]+\/|[a-z]Example\.\w+$/;
const TRIAL_SCRIPT =
  /(?:^|\/)(?:scripts?|debug)\/|^(?:[\w-]*[-_])?(?:test|check|validate|verify|debug|smoke|setup)[-_][\w-]+\.\w+$|(?:^|\/)(?:qa|smoke)[-_][\w-]+\.\w+$/;
const TOOLING_FOLDER =
  /(?:^|\/)(?:bin|cli|cmd|commands?|scripts?|tools?|tooling|extras?|contrib|hack|build|ci|\.\w+)\/|[-_]cli\//i;
const TOOLING_FILE = /(?:^|[/._-])(?:cli|cmd|repl|build|setup|manage)\.\w+$|(?:Cli|CLI|Command)\.\w+$/;
const ONE_OFF = /(?:^|[/_.-])(?:migrations?|migrate|seeds?|seeders?)[/_.-]/i;

export function whySkipped(path: string): string | undefined {
  return isLockFile(path) ? 'generated' : findReasonToSkipPath(path);
}

export function isLockFile(path: string): boolean {
  return LOCK_FILE.test(path) || fitsConvention('lockFiles', path);
}

export function isDocument(path: string): boolean {
  return DOCUMENT.test(path);
}

/** Tests, documentation and examples, where made-up values and printing belong. */
export function isIllustration(path: string): boolean {
  // A package of the product is often called `example` or `demo`.
  const product = findProductFolder(fileConventions, path);
  const telling = product ? path.slice(0, product.index) + path.slice(path.lastIndexOf('/')) : path;
  return isTestPath(path) || isDocument(path) || ILLUSTRATION.test(telling);
}

export function isDemonstration(path: string): boolean {
  return isIllustration(path) || DEMONSTRATION.test(path);
}

/** A script that a developer runs by hand, and that needs some data to try things with. */
export function isTrialScript(path: string): boolean {
  return TRIAL_SCRIPT.test(path);
}

/** A command, a script or a part of the build. */
export function isTooling(path: string): boolean {
  return TOOLING_FOLDER.test(path) || TOOLING_FILE.test(path) || fitsConvention('tooling', path);
}

/** Migrations and seeds, which run once. */
export function isOneOff(path: string): boolean {
  return ONE_OFF.test(path) || fitsConvention('oneOff', path);
}

/** Whether a file of this name, less its extension, stands for its folder. */
export function isFolderModule(stem: string): boolean {
  return fileConventions.some(({ folderModule }) => folderModule === stem);
}

export function isImportedByFolder(path: string): boolean {
  return isFolderModule(posix.parse(path).name) || fitsConvention('importedByFolder', path);
}
