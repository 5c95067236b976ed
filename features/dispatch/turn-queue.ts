/** How long a slot is kept for a waiter that was called. One that was cancelled never comes. */
const KEPT_MS = 10_000;

interface Waiter {
  slots: number;
  /** Once it has been called, the timer that ends its claim. */
  claim?: NodeJS.Timeout;
}

/** Hands out slots in the order of asking. Nobody blocks here: a waiter is called, and then asks again. */
export class TurnQueue {
  /** In order. */
  private readonly waiters = new Map<string, Waiter>();

  constructor(
    private freeSlots: number,
    private readonly call: (waiter: string) => void,
    private readonly keptMs = KEPT_MS,
  ) {}

  /** Takes that many slots, or else a place in the queue. */
  take(waiter: string, slots = 1): boolean {
    clearTimeout(this.waiters.get(waiter)?.claim);
    this.waiters.set(waiter, { slots });
    if (!this.listDue().has(waiter)) return false;
    this.waiters.delete(waiter);
    this.freeSlots -= slots;
    return true;
  }

  release(slots = 1): void {
    this.freeSlots += slots;
    this.callNext();
  }

  /** Nobody passes a waiter that needs more slots than are free, or it would never get them. */
  private listDue(): Map<string, Waiter> {
    let left = this.freeSlots;
    return new Map([...this.waiters].filter(([, { slots }]) => (left -= slots) >= 0));
  }

  private callNext(): void {
    for (const [name, waiter] of this.listDue()) {
      if (waiter.claim) continue;
      const passOver = () => {
        this.waiters.delete(name);
        this.callNext();
      };
      waiter.claim = setTimeout(passOver, this.keptMs).unref();
      this.call(name);
    }
  }
}
