import { promisify } from 'node:util';
import { type Request, type Response, text } from 'express';
import { type Json, parseJson } from '../../core/value/json.ts';
import { Problem } from './problem.ts';

/** Room for a plan with a list of some thousand records. */
const BODY_LIMIT_KB = 512;
/** Far above any tool's input, and far below what would exhaust the stack. */
const MOST_LEVELS = 32;

const readText = promisify(text({ type: () => true, limit: `${BODY_LIMIT_KB}kb`, inflate: false }));

function isTooDeep(value: Json | undefined, levelsLeft: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levelsLeft === 0 || Object.values(value).some((inner) => isTooDeep(inner, levelsLeft - 1));
}

/** A request's JSON, with large integers kept whole. It is read only once the caller is known. */
export async function readBody(request: Request, response: Response): Promise<{ json: Json } | Problem> {
  try {
    await readText(request, response);
    const json = parseJson(request.body ?? '');
    return isTooDeep(json, MOST_LEVELS)
      ? new Problem(400, 'too_deep', `The body is nested more than ${MOST_LEVELS} levels deep.`)
      : { json };
  } catch (error) {
    return (error as { status?: number }).status === 413
      ? new Problem(413, 'too_large', `The body is over ${BODY_LIMIT_KB} kB. Ask for less at once.`)
      : new Problem(400, 'not_json', 'The body is not JSON. Send an object, in UTF-8 and uncompressed.');
  }
}
