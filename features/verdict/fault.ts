/** The ways in which a "done" turns out to be false. */
export const FAULTS = {
  no_work: 'Nothing was done',
  placeholder: 'A placeholder was left',
  cheat: 'A failure was hidden',
  tests: 'Tests failed',
  claim: 'A claim was not met',
  untested: 'No test checks the code',
  incomplete: 'The change is not whole',
  other_gate: 'Another gate failed',
  unrecorded: 'The kind was not recorded',
} as const;

export type Fault = keyof typeof FAULTS;
