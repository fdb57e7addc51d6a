// MCP's tasks extension. A task is only a view of an operation and has its id, so any process can answer for it.
import type { DetailedTask, TaskStore } from '@modelcontextprotocol/server/ext/tasks';
import type { Operation } from '../../core/operation/operation.ts';
import { SECOND } from '../../core/value/duration.ts';
import type { CallerSession } from '../api/caller-session.ts';
import { isOver, needsAttention, viewOf } from '../api/operation-view.ts';
import { operationInWords, operationResult } from './results.ts';

const POLL_EVERY_MS = 2 * SECOND;

/**
 * A model hears nothing while its client follows a task. So a task also ends once an approver has asked a question, or
 * the operation needs attention for another reason. Its result then says how to go on.
 */
function endsTask(operation: Operation): boolean {
  return isOver(operation) || needsAttention(operation) || operation.progress.questions !== undefined;
}

function taskOf(operation: Operation, now: number): DetailedTask {
  const view = viewOf(operation, now);
  const task = {
    taskId: operation.id,
    statusMessage: operationInWords(view),
    createdAt: new Date(operation.createdAt).toISOString(),
    lastUpdatedAt: new Date(now).toISOString(),
    ttlMs: null,
    pollIntervalMs: POLL_EVERY_MS,
  };
  if (operation.state === 'CANCELLED') return { ...task, status: 'cancelled' };
  return endsTask(operation)
    ? { ...task, status: 'completed', result: operationResult(view) }
    : { ...task, status: 'working' };
}

/** The session reaches only its caller's own operations, so every poll is authorized. */
export function taskStoreFor(session: CallerSession): TaskStore {
  const get = async (id: string): Promise<DetailedTask | undefined> => {
    const operation = await session.operation(id);
    return operation && taskOf(operation, session.gateway.db.now());
  };
  return {
    get,
    create: async ({ context }) => ({ ...(context?.task as DetailedTask) }),
    // No task asks for input, so there is nothing to take.
    update: async (id) => (await get(id)) !== undefined,
    async cancel(id) {
      await session.cancel(id);
      return (await get(id)) !== undefined;
    },
  };
}
