// Installs Ollama and a small model into a cache outside the repository, and serves it on loopback.
import { once } from 'node:events';
import { createWriteStream, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { availableParallelism, homedir } from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

export const CACHE = path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'), 'sentinel-test-models');
const HUB = process.env.HF_ENDPOINT || 'https://huggingface.co';
const SETTINGS = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];
const CHATML = `TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>`;
const GRANITE = `TEMPLATE """{{ range .Messages }}<|start_of_role|>{{ .Role }}<|end_of_role|>{{ .Content }}<|end_of_text|>
{{ end }}<|start_of_role|>assistant<|end_of_role|>"""`;

/** In order of preference. The first that the hub serves is used. `source` gives what Ollama is to import. */
const MODELS = [
  {
    name: 'granite3.3-2b',
    repository: 'ibm-granite/granite-3.3-2b-instruct',
    files: [...SETTINGS, 'model-00001-of-00002.safetensors', 'model-00002-of-00002.safetensors'],
    template: GRANITE,
    source: convertGranite,
  },
  {
    name: 'smollm2-1.7b',
    repository: 'HuggingFaceTB/SmolLM2-1.7B-Instruct',
    files: [...SETTINGS, 'model.safetensors'],
    template: CHATML,
    source: (folder) => folder,
    quantize: 'q8_0',
  },
];
export const EMBEDDING_MODELS = [
  {
    name: 'all-minilm',
    repository: 'sentence-transformers/all-MiniLM-L6-v2',
    files: [...SETTINGS, 'model.safetensors', 'modules.json', '1_Pooling/config.json'],
    template: '',
    source: flattenPooling,
  },
];
/** Ollama's threads spin while they wait for each other, so on a small, busy machine one is faster than two. */
const THREADS = `PARAMETER num_thread ${Math.max(1, Math.floor(availableParallelism() / 2))}`;

/** Resolves to `{ url, model, repository, version, stop }`. */
export async function startLocalOllama(models = MODELS) {
  const binary = await installOllama();
  const url = `http://127.0.0.1:${await freePort()}`;
  const env = { HOME: CACHE, OLLAMA_HOST: url, OLLAMA_MODELS: path.join(CACHE, 'models'), OLLAMA_NO_CLOUD: '1' };
  const server = execa('nice', ['-n', '19', binary, 'serve'], { env, stdio: 'ignore', reject: false });
  const stop = async () => {
    server.kill();
    await server;
  };
  try {
    const version = await waitForVersion(url);
    const { name, repository } = await importModel(models, (...args) => execa(binary, args, { env }));
    return { url, model: name, repository, version, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function installOllama() {
  const prefix = path.join(CACHE, 'ollama');
  const binary = path.join(prefix, 'bin', 'ollama');
  for (const installer of ['micromamba', 'mamba', 'conda']) {
    if (existsSync(binary)) break;
    const args = ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'ollama=*=cpu*'];
    await execa(installer, args, { stdout: 'ignore', stderr: 'inherit', reject: false });
  }
  if (!existsSync(binary)) throw new Error('Could not install Ollama. It takes micromamba, mamba or conda.');
  return binary;
}

async function importModel(models, ollama) {
  const { stdout: imported } = await ollama('list');
  for (const model of models) {
    if (imported.includes(`${model.name}:`)) return model;
    const folder = path.join(CACHE, 'weights', model.repository.replace('/', '--'));
    if (!(await download(model, folder))) continue;
    const modelfile = path.join(folder, 'Modelfile');
    writeFileSync(modelfile, `FROM ${await model.source(folder)}\n${model.template}\n${THREADS}\n`);
    await ollama('create', model.name, '-f', modelfile, ...(model.quantize ? ['-q', model.quantize] : []));
    rmSync(folder, { recursive: true });
    return model;
  }
  throw new Error('None of the models could be downloaded.');
}

async function convertGranite(folder) {
  const [library, target] = [path.join(folder, 'python'), path.join(folder, 'model.gguf')];
  const script = fileURLToPath(new URL('granite-to-gguf.py', import.meta.url));
  await execa`python3 -m pip install --quiet --target ${library} gguf==0.19.0`;
  await execa({ env: { PYTHONPATH: library } })`python3 ${script} ${folder} ${target}`;
  return target;
}

/** `ollama create` leaves subfolders behind, so the pooling settings move into the model's own. */
function flattenPooling(folder) {
  const read = (file) => JSON.parse(readFileSync(path.join(folder, file), 'utf8'));
  const write = (file, value) => writeFileSync(path.join(folder, file), JSON.stringify(value));
  write('config.json', { ...read('1_Pooling/config.json'), ...read('config.json') });
  write(
    'modules.json',
    read('modules.json').map((module) => ({ ...module, path: '.' })),
  );
  return folder;
}

async function download({ repository, files }, folder) {
  for (const file of files) {
    const target = path.join(folder, file);
    if (existsSync(target)) continue;
    const response = await fetch(`${HUB}/${repository}/resolve/main/${file}`);
    console.error(`${repository}/${file}: ${response.ok ? 'downloading' : `not available (${response.status})`}`);
    if (!response.ok) return false;
    mkdirSync(path.dirname(target), { recursive: true });
    await pipeline(response.body, createWriteStream(`${target}.part`));
    renameSync(`${target}.part`, target);
  }
  return true;
}

async function waitForVersion(url) {
  for (let tries = 0; tries < 120; tries++) {
    const response = await fetch(`${url}/api/version`).catch(() => undefined);
    if (response?.ok) return (await response.json()).version;
    await sleep(250);
  }
  throw new Error(`Ollama did not start at ${url}.`);
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
