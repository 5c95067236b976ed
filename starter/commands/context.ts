import { type ContextQuery, gatherContext } from '../context/gather.js';
import { type OutputOptions, printResult } from '../output.js';

export async function run(options: OutputOptions & ContextQuery): Promise<number> {
  const gathered = await gatherContext(options);
  if (options.json || gathered.context) printResult(options, gathered, [gathered.context]);
  return 0;
}
