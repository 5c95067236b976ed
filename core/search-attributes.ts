/** What a run can be found by in Temporal. Each is a Keyword. */
export const SEARCH_ATTRIBUTES = {
  task: 'SentinelTask',
  repository: 'SentinelRepository',
  result: 'SentinelResult',
} as const;
