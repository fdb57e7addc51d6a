import { z } from 'zod';
import { valueOrError, ExpressionError } from '../../src/core/expression/error.ts';
import { leavesOf } from '../../src/core/expression/leaves.ts';
import { VERSION_SLOT } from '../../src/core/expression/scope.ts';
import { phrase } from '../../src/core/language/text.ts';
import type { HttpCall, HttpReply } from '../../src/core/value/http-exchange.ts';
import { isJsonObject, type Json, type JsonObject } from '../../src/core/value/json.ts';
import {
  RATE_LIMITED,
  type WriteCondition,
  type WriteContext,
  type WriteOutcome,
  type Writer,
} from '../../src/tools/adapter.ts';
import type { HttpTargetClient } from './client.ts';
import { headerName, looksLikeSecretHeader } from './headers.ts';
import { isRateLimit } from './rate-limit.ts';
import { faultOf, isSuccess, jsonOf, notJson, reportsErrors } from './reply.ts';
import { callOf, compileRequest, type RenderedRequest, REQUEST_KEYS } from './request.ts';

const REFUSALS = new Set([400, 401, 403, 404, 422]);
const PRECONDITION_FAILED = 412;

const CONDITION_HEADERS: Record<WriteCondition, JsonObject> = {
  etag: { 'If-Match': VERSION_SLOT },
  absent: { 'If-None-Match': '*' },
  version: {},
  none: {},
};

const writeKeys = z.strictObject(REQUEST_KEYS);
const idempotencyKeys = z.strictObject({ header: headerName }).optional();

/**
 * The part of a write's reply that is kept. A write's reply is stored. A session that the target has just opened is no
 * secret that we know of, and an error page quotes requests in escapes of its own, so secrets cannot be removed from
 * either: both are left out.
 */
function responseOf({ status, headers, text }: HttpReply, json: Json | undefined): JsonObject {
  const isPage = /html/i.test(headers['content-type'] ?? '') && text.trimStart().startsWith('<');
  return {
    status,
    headers: Object.fromEntries(Object.entries(headers).filter(([name]) => !looksLikeSecretHeader(name))),
    body: json !== undefined ? json : isPage ? '' : text,
  };
}

function outcomeOf(reply: HttpReply, notSent: readonly number[]): WriteOutcome {
  const { status } = reply;
  const json = jsonOf(reply);
  const response = responseOf(reply, json);
  if (isSuccess(reply)) {
    if (json === undefined) return { kind: 'unknown', response, fault: notJson(reply) };
    if (!reportsErrors(json)) return { kind: 'accepted', response };
    return {
      kind: 'unknown',
      response,
      fault: faultOf(reply, 'error_in_success', phrase('target.error_inside_success', { status })),
    };
  }
  const fault = faultOf(reply);
  if (notSent.includes(status)) return { kind: 'not-sent', response, fault };
  if (status === PRECONDITION_FAILED) return { kind: 'conflict', response, fault };
  if (!REFUSALS.has(status)) return { kind: 'unknown', response, fault };
  return { kind: 'refused', response, fault: isRateLimit(reply) ? { ...fault, code: RATE_LIMITED } : fault };
}

/** The address of a declared request, without its method and the spaces in its templates. */
function addressOf(declared: Json | undefined): string {
  const request = isJsonObject(declared) ? declared.request : declared;
  return typeof request === 'string' ? request.replace(/^\s*[A-Z]+\s/, '').replaceAll(/\s/g, '') : '';
}

export function compileWriter(declared: JsonObject, client: HttpTargetClient, context: WriteContext): Writer {
  const { configPath, condition } = context;
  const keys = configPath.parse(writeKeys, declared);
  const keyHeader = configPath
    .at('idempotency')
    .parse(idempotencyKeys, context.idempotency)
    ?.header.toLowerCase();
  const conditional = CONDITION_HEADERS[condition];
  const taken = [keyHeader, ...Object.keys(conditional).map((name) => name.toLowerCase())];
  const clash = Object.keys(keys.headers).find((name) => taken.includes(name.toLowerCase()));
  if (clash !== undefined)
    configPath
      .at('headers', clash)
      .fail("The write's `condition` or `idempotency` sets this header. Remove it here.");
  const template = compileRequest(keys, client, context);
  if (['HEAD', 'OPTIONS', 'CONNECT', 'GET'].includes(template.method)) {
    configPath
      .at('request')
      .fail(
        `Proxies repeat and cache ${template.method}, so it cannot be a write. Use POST, PUT, PATCH or DELETE.`,
      );
  }

  function keyedCall(write: JsonObject, idempotencyKey: string): Omit<HttpCall, 'origin'> {
    const call = callOf(write as RenderedRequest, client);
    return keyHeader ? { ...call, headers: { ...call.headers, [keyHeader]: idempotencyKey } } : call;
  }

  return {
    render(scope) {
      const request = template.render(scope);
      return { ...request, headers: { ...request.headers, ...conditional } };
    },
    describe(write) {
      const { method, path, query, headers, body, form, text } = write as RenderedRequest;
      return {
        call: `${method} ${path}`,
        fields: [
          ...leavesOf(form ?? body, []),
          ...leavesOf(text, ['text']),
          ...query.map(([name, value]) => ({ path: ['query', name], value })),
          // The condition's own header is told on the card as the condition.
          ...Object.entries(headers).flatMap(([name, value]) =>
            name in conditional ? [] : leavesOf(value, ['header', name]),
          ),
        ],
      };
    },
    updates(read) {
      const [written, seen] = [declared, read].map((call) => addressOf(call).replace(/\?(?![^{]*}}).*/, ''));
      // A POST updates the record whose id ends its path. To any other path, it adds one.
      return written === seen && (template.method !== 'POST' || written?.endsWith('}}') === true);
    },
    transcribe: (write, idempotencyKey) => client.transcribe(keyedCall(write, idempotencyKey)),
    async send(write, idempotencyKey) {
      const call = valueOrError(() => keyedCall(write, idempotencyKey));
      // Refused and not "not sent", because trying the same write later cannot help.
      if (call instanceof ExpressionError)
        return { kind: 'refused', fault: { code: 'unsendable', message: call.message } };
      const reply = await client.call(call, client.wire.budget());
      if ('fault' in reply) return { kind: reply.started ? 'unknown' : 'not-sent', fault: reply.fault };
      return outcomeOf(reply, client.settings.notSent);
    },
  };
}
