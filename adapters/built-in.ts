import type { Adapter } from '../src/tools/adapter.ts';

/** Each is imported only when a target names it, so that start-up pays for no client that goes unused. */
export const builtInAdapters: Readonly<Record<string, () => Promise<Adapter>>> = {
  http: async () => (await import('./http/index.ts')).http,
  mcp: async () => (await import('./mcp/index.ts')).mcp,
  postgres: async () => (await import('./postgres/index.ts')).postgres,
  kubernetes: async () => (await import('./kubernetes/index.ts')).kubernetes,
  stripe: async () => (await import('./stripe/index.ts')).stripe,
};
