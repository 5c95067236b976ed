import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type Mark, RESULT_KINDS, type ResultKind } from '../../../ecosystems/common/proof/prober.js';
import type { TestFocus } from '../../../ecosystems/common/runners/test-results.js';
import type { Repository } from '../../../platform/git/repository.js';
import type { Gate } from '../../gates/index.js';
import type { SourceFunction } from '../functions/read-functions.js';
import type { Experiment, Trial } from '../query.js';
import { type PlacedProbes, placeProbes } from './place-probes.js';

export type Variant = 'neutral' | 'different';

export interface KnockOut {
  id: number;
  variant: Variant;
  /** What the probe said of the function's real result. */
  detail: string;
}

/** What one probe reported during one run. */
export interface Sighting {
  isLoaded?: boolean;
  isKnocked?: boolean;
  /** The distinct stacks with which it was entered. */
  stacks: Set<string>;
  /** How many of its calls were reported. */
  tracedCalls: number;
  /** The file and titles of each test during which it was entered, where the probe can tell. */
  during: Set<string>;
  results: { kind: ResultKind; detail: string }[];
}

export type ProbedRun = Trial & { sightings: Map<number, Sighting> };

/** The judged tree with a probe in each subject. It is built once, and each run is told what to knock out. */
export class ProbedCheckout {
  private constructor(
    private readonly query: Experiment,
    private readonly gate: Gate,
    private readonly side: Repository,
    private readonly folder: string,
    readonly placed: PlacedProbes,
  ) {}

  static async open(
    query: Experiment,
    gate: Gate,
    subjects: SourceFunction[],
    marks: (Mark[] | undefined)[] = [],
  ): Promise<ProbedCheckout> {
    const folder = path.join(query.laboratory.scratchFolder, 'probes');
    await mkdir(folder, { recursive: true });
    const side = await query.laboratory.layOut(query.tree);
    const placed = await placeProbes(side, subjects, marks, folder);
    const probers = [...new Set(subjects.map(({ prober }) => prober))];
    const env = probers.reduce((all, prober) => ({ ...all, ...prober.environment?.(all) }), side.env);
    return new ProbedCheckout(query, gate, { ...side, env }, folder, placed);
  }

  /** Without a focus it runs every test. */
  async run(focus: TestFocus | undefined, knockOuts: KnockOut[] = [], mostSeconds = Infinity): Promise<ProbedRun> {
    const events = path.join(this.folder, 'events');
    const lines = knockOuts.map(({ id, variant, detail }) => `${id}\t${variant}\t${detail}\n`);
    await Promise.all([writeFile(events, ''), writeFile(path.join(this.folder, 'knock-outs'), lines.join(''))]);
    const timeoutSeconds = Math.max(1, Math.min(mostSeconds, (this.query.deadline - Date.now()) / 1000));
    const trial = await this.query.laboratory.run({ ...this.gate, timeoutSeconds }, this.side, focus);
    return { ...trial, sightings: parseEvents(await readFile(events, 'utf8')) };
  }
}

export function parseEvents(text: string): Map<number, Sighting> {
  const sightings = new Map<number, Sighting>();
  for (const [id = '', event, ...data] of text.split('\n').map((line) => line.split('\t'))) {
    if (!/^\d+$/.test(id)) continue;
    const sighting: Sighting = sightings.get(Number(id)) ?? {
      stacks: new Set(),
      tracedCalls: 0,
      during: new Set(),
      results: [],
    };
    sightings.set(Number(id), sighting);
    const kind = RESULT_KINDS.find((each) => each === data[0]);
    if (event === 'loaded') sighting.isLoaded = true;
    if (event === 'knocked') sighting.isKnocked = true;
    if (event === 'entered') {
      sighting.stacks.add(data.join('\t'));
      sighting.tracedCalls++;
    }
    if (event === 'during') sighting.during.add(data.join('\t'));
    if (event === 'result' && kind) sighting.results.push({ kind, detail: data[1] ?? '' });
  }
  return sightings;
}
