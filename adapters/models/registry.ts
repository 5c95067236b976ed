import type { ModelSettings } from '../../core/models/model.js';
import { anthropic } from './anthropic.js';
import { ollama } from './ollama.js';
import { openai } from './openai.js';
import type { ModelProvider } from './provider.js';

export const modelProviders: Record<ModelSettings['provider'], ModelProvider> = { ollama, anthropic, openai };
