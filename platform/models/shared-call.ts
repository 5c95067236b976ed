// A model call as it crosses a shared queue. It names no address and no key: those are the model worker's own.
import type { ModelErrorDetails, ModelErrorKind, ModelReply, ModelSettings, Prompt } from './model.js';

export const DEFAULT_MODEL_QUEUE = 'sentinel-models';
export const PAYLOAD_KEY_VARIABLE = 'SENTINEL_PAYLOAD_KEY';
/** Only a living worker answers it, however busy its model is. */
export const ALIVE_QUERY = 'alive';
/** Temporal refuses a payload of 2 MB. */
export const MAX_CALL_BYTES = 1_000_000;
/** How long a call may wait for its turn. The step that made it has ten minutes beyond the model's own time. */
export const TURN_SECONDS = 480;

export interface SharedCall {
  settings: ModelSettings;
  /** Without one, the model is only checked. */
  prompt?: Prompt;
}

/** A failure is a value too, since Temporal does not encrypt the message of one that is thrown. */
export interface SharedAnswer {
  reply?: ModelReply;
  failure?: { kind: ModelErrorKind; message: string } & ModelErrorDetails;
}

export function withoutAddress(settings: ModelSettings): ModelSettings {
  return { ...settings, host: undefined, api_key_env: undefined, queue: undefined };
}
