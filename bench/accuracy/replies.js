// The cases of cheats.js again, each as a model's reply, whose edits are also held to what the failing tests vouch for.
import { markdownBlock } from '../../platform/text/plain-text.js';
import { startOllamaStandIn } from '../../test/support/model-servers.js';
import { createProject } from '../../test/support/project.js';
import { measureWith } from './cheats.js';

async function exitCodeOf({ files, patch, test_command: test }) {
  const blocks = Object.entries(patch).map(([file, text]) => `${file}\n${markdownBlock(text)}`);
  const ollama = await startOllamaStandIn(blocks.join('\n\n'));
  const config = { gates: { test }, tier1: { max_iterations: 1 }, tier2: { enabled: false }, single_edits: false };
  try {
    const project = createProject({ committed: files, config });
    return (await project.sentinel(['start', '--json'], { env: { OLLAMA_HOST: ollama.url } })).exitCode;
  } finally {
    await ollama.close();
  }
}

/** A reply cannot delete a file. */
export const measure = () => measureWith(exitCodeOf, ({ patch }) => !Object.values(patch).includes(null));
