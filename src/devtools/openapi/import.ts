import { ConfigMistakes, ConfigPath } from '../../core/value/config-path.ts';
import { SECOND } from '../../core/value/duration.ts';
import { visibleLine } from '../../core/value/visible-text.ts';
import type { Adapter } from '../../tools/adapter.ts';
import { compileTool } from '../../tools/compile.ts';
import type { NamedTarget } from '../../tools/tool.ts';
import { CannotImport, type Description, fieldsIn } from './description.ts';
import { type Endpoint, endpointCalled } from './endpoints.ts';
import { readStub } from './read-stub.ts';
import { sectionAsYaml, type Stub, withoutVariables } from './stub.ts';
import { targetStub } from './target-stub.ts';
import { writeStub } from './write-stub.ts';

const WRITE_METHODS = ['POST', 'PUT', 'PATCH', 'DELETE'];

export interface Imported {
  /** The sections `targets` and `tools`, and a policy in a comment. Empty if no tool could be made. */
  readonly yaml: string;
  readonly tools: readonly { readonly name: string; readonly unfinished: boolean }[];
  readonly refused: readonly { readonly asked: string; readonly cause: string }[];
}

function toolStub(
  description: Description,
  endpoints: readonly Endpoint[],
  endpoint: Endpoint,
  target: string,
): Stub {
  const { name, id, method, path, summary, declared, elsewhere } = endpoint;
  if (elsewhere) throw new CannotImport('It has a server of its own. Write it by hand, on a second target.');
  if (method !== 'GET' && !WRITE_METHODS.includes(method))
    throw new CannotImport(`${method} neither reads a record nor changes one.`);
  const { inputs, definition, notes } =
    method === 'GET' ? readStub(description, endpoint) : writeStub(description, endpoints, endpoint);
  const hasInputs = Object.keys(inputs.schemas).length > 0;
  const remarks = [
    id ? `${id}: ${method} ${path}.` : `${method} ${path}.`,
    declared.deprecated && 'It is deprecated.',
    ...inputs.leftOut,
  ];
  return {
    name,
    definition: withoutVariables({
      description: summary || `${method} ${visibleLine(path)}`,
      target,
      input: hasInputs ? inputs.schemas : undefined,
      ...definition,
    }),
    notes: { '': remarks.filter(Boolean).join(' '), ...notes },
  };
}

/**
 * Throws unless the config loader accepts the stub, so that only a valid one is printed. No call is made to the
 * stand-in.
 */
function assertLoads({ name, definition }: Stub, standIn: NamedTarget): void {
  try {
    compileTool(name, definition, new Map([[standIn.name, standIn]]), new ConfigPath());
  } catch (error) {
    throw error instanceof ConfigMistakes
      ? new CannotImport(`Its tool would not load. ${visibleLine(error.message)}`)
      : error;
  }
}

function policyComment(stubs: readonly Stub[], target: string): string {
  const names = (some: readonly Stub[]): string => some.map(({ name }) => name).join(', ');
  const writes = stubs.filter(({ definition }) => definition.write);
  const inputs = writes.flatMap(({ definition }) => Object.values(fieldsIn(definition.input)));
  const where = inputs.some((input) => fieldsIn(input).sensitive) ? ', in: approvals' : '';
  const lines = [
    'Nobody may use a tool until rules name it. With your own groups:',
    'policy:',
    `  - { name: ${target}-askers, tools: [${names(stubs)}], allow: [staff] }`,
    ...(writes.length > 0
      ? [`  - { name: ${target}-approvers, tools: [${names(writes)}], approval: { from: [leads]${where} } }`]
      : []),
  ];
  return lines.map((line) => `# ${line}\n`).join('');
}

/** Tool stubs for the endpoints that were asked for, and the cause for each that gives none. */
export function importTools(
  description: Description,
  endpoints: readonly Endpoint[],
  {
    asked,
    target,
    http,
  }: { readonly asked: readonly string[]; readonly target: string; readonly http: Adapter },
): Imported {
  const connection = http.open(
    { baseUrl: 'https://target.invalid' },
    { configPath: new ConfigPath(), timeoutMs: SECOND, folder: '.' },
  );
  const standIn = {
    name: target,
    addressDigest: '',
    timeoutMs: SECOND,
    concurrency: 1,
    spacingMs: undefined,
    connection,
  };
  const made = new Map<Endpoint, Stub>();
  const refused: { asked: string; cause: string }[] = [];
  for (const typed of asked) {
    try {
      const endpoint = endpointCalled(endpoints, typed);
      const stub = toolStub(description, endpoints, endpoint, target);
      assertLoads(stub, standIn);
      made.set(endpoint, stub);
    } catch (error) {
      if (!(error instanceof CannotImport)) throw error;
      refused.push({ asked: visibleLine(typed), cause: error.message });
    }
  }
  const stubs = [...made.values()];
  const sections = [
    sectionAsYaml('targets', [targetStub(description, target)]),
    sectionAsYaml('tools', stubs),
    policyComment(stubs, target),
  ];
  return {
    yaml: stubs.length > 0 ? sections.join('\n') : '',
    tools: stubs.map(({ name, notes }) => ({
      name,
      unfinished: Object.values(notes).some((note) => note?.startsWith('TODO')),
    })),
    refused,
  };
}
