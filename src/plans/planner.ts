import type { Planner } from '../gateway/gateway.ts';
import { askForPlan } from './ask.ts';
import { conduct } from './conduct.ts';
import { VERBS } from './verbs.ts';

export const planner: Planner = { ask: askForPlan, conduct, verbs: VERBS };
