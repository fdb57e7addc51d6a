import type { CallToolResult } from '@modelcontextprotocol/server';
import { canonicalJson, type Json } from '../../core/value/json.ts';
import { Problem } from '../api/problem.ts';
import type { OperationView } from '../api/schemas.ts';

/** The SDK cannot write an integer beyond 2^53, so structured content has such a one as text. */
export function plainJson<Value extends object>(value: Value): Value {
  return JSON.parse(
    JSON.stringify(value, (_key, inner) => (typeof inner === 'bigint' ? String(inner) : inner)),
  );
}

export function errorResult(text: string): CallToolResult {
  return { isError: true, content: [{ type: 'text', text }] };
}

export function readResult(read: { readonly data: Json } | Problem): CallToolResult {
  if (read instanceof Problem) return errorResult(read.detail);
  return { content: [{ type: 'text', text: canonicalJson(read.data) }], structuredContent: plainJson(read) };
}

const JOINED = {
  key: 'You had asked for this under the same key, so this is that same operation. Nothing new was asked for.',
  equal:
    'An equal request of yours was still open, so this is that same operation. Nothing new was asked for.',
};

/** Many clients show a model only the text, so that says all that it needs in order to act. */
export function operationInWords(view: OperationView): string {
  const {
    id,
    state,
    outcome,
    title,
    status,
    next,
    joined,
    question,
    detailsWanted,
    editedBy,
    input,
    link,
    recordId,
  } = view;
  const lines = [
    joined && JOINED[joined],
    `Operation ${id} is ${state}: ${title}`,
    status,
    editedBy && `${editedBy.join(' and ')} edited it. Its values are now: ${canonicalJson(input)}`,
    recordId && `The new record's id is ${recordId}.`,
    link,
    question && `${question.by} asks: ${question.text}`,
    detailsWanted && `The details have this schema: ${canonicalJson(detailsWanted)}`,
    next,
    (question ?? detailsWanted) && 'Use countersign_answer.',
    outcome === 'pending' && 'countersign_status waits for it.',
  ];
  return lines.filter(Boolean).join('\n');
}

export function operationResult(view: OperationView | Problem): CallToolResult {
  if (view instanceof Problem) return errorResult(view.detail);
  return {
    isError: view.outcome !== 'pending' && view.outcome !== 'completed',
    content: [{ type: 'text', text: operationInWords(view) }],
    structuredContent: plainJson(view),
  };
}
