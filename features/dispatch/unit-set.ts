// A set of units as one bit each. As lists, what 2,000 tasks in two phases wait for is a million numbers, which no
// workflow's input can hold. As bits it is 500 KB at the very most.

export interface UnitSet {
  /** The unit that the lowest bit stands for. */
  from: number;
  /** In hexadecimal, since a payload is JSON. */
  bits: string;
}

export function packUnits(units: number[]): UnitSet {
  const from = units.length > 0 ? Math.min(...units) : 0;
  return { from, bits: (toBits(units) >> BigInt(from)).toString(16) };
}

/** Returns a test of whether a set holds none but `units`. */
export function matchSubsets(units: number[]): (set: UnitSet) => boolean {
  const others = ~toBits(units);
  return ({ from, bits }) => ((BigInt(`0x${bits}`) << BigInt(from)) & others) === 0n;
}

/** A set that begins as one unit and grows, with a test of whether another shares a unit with it. */
export function matchOverlaps(first: number): { add(unit: number): void; overlaps(set: UnitSet): boolean } {
  let members = toBits([first]);
  return {
    add: (unit) => void (members |= toBits([unit])),
    overlaps: ({ from, bits }) => ((BigInt(`0x${bits}`) << BigInt(from)) & members) !== 0n,
  };
}

function toBits(units: number[]): bigint {
  return units.reduce((bits, unit) => bits | (1n << BigInt(unit)), 0n);
}
