// Suites that run side by side may fight over a port, a file or a database. So a failure counts only once it is seen alone.
import { type GateResult, isRed } from '../gates/index.js';
import { MustWait } from '../journal/index.js';
import type { TurnQueue } from './turn-queue.js';

interface TestTurn<Evidence> {
  waiter: string;
  /** For a gate that takes red tests for evidence. A clash would not fail it, and so would never be seen. */
  needsSolitude?: boolean;
  /** Runs the gate. It may stop early, with the first result that `isInDoubt`. */
  run(isInDoubt: (result: GateResult) => boolean): Promise<Evidence>;
  onDoubt(): Promise<void>;
  onClash(): Promise<void>;
}

/** The turns of one dispatch's gates that run its tests. */
export class TestTurns {
  private readonly running = new Set<{ hadCompany: boolean }>();
  /** By each waiter whose gate is to run again alone, what it gave in company. */
  private readonly doubted = new Map<string, GateResult>();
  /** The tests that are red with nothing beside them, and are no task's fault. */
  private readonly oldFailures = new Set<string>();
  private isClashing = false;

  constructor(
    private readonly queue: TurnQueue,
    private readonly allSlots: number,
  ) {}

  noteOldFailures(names: string[]): void {
    for (const name of names) this.oldFailures.add(name);
  }

  async take<Evidence extends { result: GateResult }>(turn: TestTurn<Evidence>): Promise<Evidence> {
    const { waiter } = turn;
    const earlier = this.doubted.get(waiter);
    const slots = turn.needsSolitude || earlier || this.isClashing ? this.allSlots : 1;
    if (!this.queue.take(waiter, slots)) throw new MustWait('turn', 'Every slot for gates is taken.');
    const own = { hadCompany: false, isCutShort: false };
    this.running.add(own);
    if (this.running.size > 1) for (const each of this.running) each.hadCompany = true;
    try {
      const evidence = await turn.run((first) => (own.isCutShort = own.hadCompany && this.isUnexplained(first)));
      const { result } = evidence;
      if (!own.hadCompany) this.noteOldFailures(result.old ?? []);
      if (earlier && !this.isClashing && showsClash(earlier, result)) {
        this.isClashing = true;
        await turn.onClash();
      }
      this.doubted.delete(waiter);
      const isInDoubt = own.isCutShort || isFailure(result);
      if (!own.hadCompany || !isInDoubt) return evidence;
      this.doubted.set(waiter, result);
    } finally {
      this.running.delete(own);
      this.queue.release(slots);
    }
    await turn.onDoubt();
    return this.take(turn);
  }

  private isUnexplained(result: GateResult): boolean {
    return isRed(result) && (result.failing.length === 0 || result.failing.some((name) => !this.oldFailures.has(name)));
  }
}

function isFailure(result: GateResult): boolean {
  return isRed(result) || result.unverifiable === true;
}

function showsClash(inCompany: GateResult, alone: GateResult): boolean {
  if (inCompany.failing.length === 0 || !alone.tests) return !isFailure(alone);
  const stillRed = [...alone.failing, ...alone.excused, ...(alone.flaky ?? [])];
  return inCompany.failing.some((name) => !stillRed.includes(name));
}
