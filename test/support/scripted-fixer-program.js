import { execSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { writeFiles } from './folders.js';

const folder = process.argv[2];
const log = path.join(folder, 'calls.jsonl');
const steps = JSON.parse(readFileSync(path.join(folder, 'steps.json'), 'utf8'));
const earlierCalls = readFileSync(log, { encoding: 'utf8', flag: 'a+' }).split('\n').length - 1;
const { write = {}, shell, say } = steps[Math.min(earlierCalls, steps.length - 1)];

const prompt = await text(process.stdin);
writeFiles(process.cwd(), write);
appendFileSync(log, `${JSON.stringify({ prompt, env: process.env, pid: process.pid })}\n`);
if (shell) execSync(shell, { stdio: 'inherit' });
if (say) console.log(say);
