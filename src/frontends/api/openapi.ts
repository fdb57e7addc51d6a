import { z } from 'zod';
import { API_PATH, type Endpoint, ENDPOINTS, KEY_HEADER } from './endpoints.ts';
import { operationView, problemView } from './schemas.ts';

export function jsonSchemaOf(
  schema: z.ZodType,
  io: 'input' | 'output' = 'input',
): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io });
  return rest;
}

const COMPONENTS = new Map<z.ZodType, string>([
  [operationView, 'Operation'],
  [problemView, 'Problem'],
]);

function content(schema: z.ZodType, type: string = 'application/json'): object {
  const name = COMPONENTS.get(schema);
  return { [type]: { schema: name ? { $ref: `#/components/schemas/${name}` } : jsonSchemaOf(schema) } };
}

function operationOf({ name, summary, parameters, body, status, answer }: Endpoint): object {
  const { properties = {}, required = [] } = jsonSchemaOf(parameters);
  return {
    operationId: name,
    summary,
    parameters: Object.entries(properties).map(([parameter, schema]) => ({
      name: parameter,
      in: { id: 'path', [KEY_HEADER]: 'header' }[parameter] ?? 'query',
      required: required.includes(parameter),
      schema,
    })),
    requestBody: body && { required: true, content: content(body) },
    responses: {
      [status]: { description: 'It was taken.', content: content(answer) },
      default: {
        description: 'It was refused, or could not be finished.',
        content: content(problemView, 'application/problem+json'),
      },
    },
  };
}

/** The same for every caller. It names no tool, so it needs no token. */
export function openApiDescription(): object {
  return {
    openapi: '3.1.0',
    info: {
      title: 'Countersign',
      version: '1',
      description: 'Ask for a change. A person approves it, and Countersign makes it once and reads it back.',
    },
    paths: Object.fromEntries(
      ENDPOINTS.map((each) => [API_PATH + each.path, { [each.method]: operationOf(each) }]),
    ),
    security: [{ bearer: [] }],
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      schemas: Object.fromEntries([...COMPONENTS].map(([schema, name]) => [name, jsonSchemaOf(schema)])),
    },
  };
}
