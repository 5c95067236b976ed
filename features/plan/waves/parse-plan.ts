import * as z from 'zod';
import { readErrorMessage, UserError } from '../../../platform/errors.js';
import { PLAN_FILE } from '../../checkout/index.js';

const id = z.union([z.string().min(1), z.number()]);
const ids = z.array(id).nullish();
const names = z.array(z.string()).nullish();
const text = z.string().nullish();

const settings = z.looseObject({ working_dir: text, test_command: text, tier1_model: text, tier2_model: text });

const entry = z
  .looseObject({
    task_id: id.optional(),
    id: id.optional(),
    type: text,
    agent_role: text,
    instruction: text,
    description: text,
    file_locks: names,
    files: names,
    repaired_files: names,
    dependencies: ids,
    depends_on: ids,
    parent_task_id: id.nullish(),
    parent_task: id.nullish(),
    verify_with: id.nullish(),
    sentinel_config: settings.nullish(),
  })
  .refine((task) => (task.task_id ?? task.id) !== undefined, 'has no task_id');

const wave = z.looseObject({ wave_id: id.optional(), id: id.optional(), tasks: z.array(entry) });
const body = z.looseObject({ waves: z.array(wave), planner: text, tasks_file: text });

export type PlanEntry = z.infer<typeof entry>;
export type PlanWave = z.infer<typeof wave>;
export type PlanSettings = z.infer<typeof settings>;

/** The file, with every key that it had. */
export interface PlanDocument {
  execution_plan: z.infer<typeof body>;
}

/** Reads a plan with or without the `execution_plan` wrapper. */
export function parsePlan(source: string): PlanDocument {
  let json: unknown;
  try {
    json = JSON.parse(source);
  } catch (error) {
    throw damaged(`it is not JSON (${readErrorMessage(error)})`);
  }
  const isWrapped = typeof json === 'object' && json !== null && 'execution_plan' in json;
  const issue = (isWrapped ? z.object({ execution_plan: body }) : body).safeParse(json).error?.issues[0];
  if (issue) throw damaged(`${issue.path.join('.') || 'the top level'}: ${issue.message}`);
  // The checked copy would have its keys in another order.
  return (isWrapped ? json : { execution_plan: json }) as PlanDocument;
}

function damaged(reason: string): UserError {
  return new UserError(`${PLAN_FILE} is damaged: ${reason}. Correct it, or replace it with \`sentinel plan --fresh\`.`);
}
