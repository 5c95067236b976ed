// Output can show a secret with no name beside it. The source or the dotenv file that it came from has the name.
import { readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { type GitPlace, tryGit } from '../git/git.js';

const ASSIGNMENT = '(password|passwd|passphrase|secret|token|credentials?|key)[^:=]{0,4}[:=].*[^ ]{10}';
const VARIABLE = /^[ \t\uFEFF]*(?:export +)?(\w+) *= *(?:(["'`])([^]{0,10000}?)\2|(\S+))/gm;
const LONGEST_LINE = 1000;
const DOTENV = /^\.env(?!.*\.(?:example|sample|template)$)(?:\.[\w.-]+)?$/;

/** The lines that may assign a secret: in `files`, or in all that git does not ignore. */
export async function findSecretLines(place: GitPlace, files: string[] = []): Promise<string> {
  const search = ['grep', '--untracked', '--no-recurse-submodules', '--no-color', '-hIiE', '-e', ASSIGNMENT];
  const { stdout } = await tryGit(place, [...search, '--', ...files.map((file) => `:(literal)${file}`)]);
  const lines = stdout.toString().split('\n');
  return lines.filter((line) => line.length <= LONGEST_LINE).join('\n');
}

/** The variables of each dotenv file in these folders. */
export async function readDotenvFiles(folders: string[]): Promise<NodeJS.Dict<string>[]> {
  const texts: string[] = [];
  for (const folder of new Set(folders)) {
    for (const name of (await readdir(folder).catch(() => [])).filter((each) => DOTENV.test(each)))
      texts.push(await readRegularFile(path.join(folder, name)));
  }
  return texts.map((text) =>
    Object.fromEntries([...text.matchAll(VARIABLE)].map(([, name, , quoted, bare]) => [name, quoted ?? bare])),
  );
}

/** `.env` may be a virtual environment, or a pipe that a password manager serves. */
async function readRegularFile(file: string): Promise<string> {
  const stats = await stat(file).catch(() => undefined);
  return stats?.isFile() ? readFile(file, 'utf8').catch(() => '') : '';
}
