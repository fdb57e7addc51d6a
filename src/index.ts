export { z } from 'zod';
export { defineAdapter, defineTool } from './extension/define.ts';
export type { Call, DefinedAdapter, DefinedTool, Sent } from './extension/define.ts';
export type { Json, JsonObject } from './value/json.ts';
