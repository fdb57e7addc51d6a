export type * from './tools/adapter.ts';
