import type { Adapter } from '../../src/tools/adapter.ts';
import { compileReader } from './reader.ts';
import { Server } from './server.ts';
import { settingsOf } from './settings.ts';
import { compileWriter } from './writer.ts';

export const mcp: Adapter = {
  open(declared, context) {
    const settings = settingsOf(declared, context);
    const server = new Server(settings, context.timeoutMs);
    return {
      address: settings.address,
      secrets: () => settings.secrets,
      reader: (read, call) => compileReader(read, server, call),
      writer: (write, call) => compileWriter(write, server, call),
      close: () => server.close(),
    };
  },
};
