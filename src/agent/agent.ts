import type { ModelSettings } from '../config/config.ts';
import type { Agent } from './desk.ts';
import type { Model } from './model.ts';
import { Turn } from './turn.ts';

export function createAgent(settings: ModelSettings): Agent {
  let model: Promise<Model> | undefined;
  return {
    async turn(view, desk) {
      // The SDK is slow to load, and a process that takes no turn never needs it.
      model ??= import('./model.ts').then(({ connectModel }) => connectModel(settings));
      return new Turn(view, desk).take(await model, settings.name);
    },
  };
}
