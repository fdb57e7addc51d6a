import type { JsonObject } from '../../core/value/json.ts';
import { visibleLine } from '../../core/value/visible-text.ts';
import type { EndpointParameter } from './contract.ts';
import { CannotImport, type Description, itemsIn } from './description.ts';
import {
  flat,
  holdsSecret,
  inputFor,
  isScalar,
  isSimple,
  type Property,
  simpleInput,
  unlessUnfit,
} from './schema.ts';
import { namesSecret } from './words.ts';

/** An input's name may have 64, and a number may have to follow. */
const NAME_CHARACTERS = 60;
const PLACEHOLDER = /'\{([^{}]+)\}'|\{([^{}]+)\}/g;
/** These come from the target's `auth`, from the body, or from the tool's own keys. */
const SET_ELSEWHERE = /^(authorization|content-length|if-match|if-none-match)$/i;
/** These say how a call is written, so nobody is asked for them. */
const OF_FORMAT = /^(accept|content-type)$/i;

/** Why something did not become an input, as the tool's comment says it. */
const LEFT_OUT = {
  unasked: 'Optional, and left out',
  unshown: 'Not shown by the record, so left out',
  readOnly: 'Read-only, and left out',
  unfit: 'Cannot be an input, so left out',
  credential: "To be set in the target's `auth` or `headers`, and left out",
};

/** Whether an expression can name it after a dot. */
export function isPlainName(name: string): boolean {
  return /^(?!(?:true|false|null|in|__proto__)$)[A-Za-z_]\w*$/.test(name);
}

export function placeholdersIn(path: string): string[] {
  return [...path.matchAll(PLACEHOLDER)].map(([, quoted, bare]) => quoted ?? bare ?? '');
}

/** The path with an expression in each placeholder. One in quotes is an OData key. A `#` only tells apart operations of one path. */
export function filledPath(
  path: string,
  expressionFor: (placeholder: string, index: number) => string,
): string {
  let index = 0;
  return path.replace(/#.*/, '').replaceAll(PLACEHOLDER, (_all, quoted: string | undefined, bare: string) => {
    const expression = expressionFor(quoted ?? bare, index++);
    return `{{ ${quoted === undefined ? expression : `odata(${expression})`} }}`;
  });
}

/** A tool's inputs as they are gathered from its parameters and its body. */
export class Inputs {
  readonly schemas: Record<string, JsonObject> = {};
  readonly #leftOut = new Map<keyof typeof LEFT_OUT, string[]>();
  /** The expression for each parameter that is an input, by its place and name. */
  readonly ofParameter = new Map<string, string>();
  /** The expression for each placeholder of the path, in order. */
  readonly inPath: string[] = [];

  constructor(private readonly description: Description) {}

  /** Notes names for the tool's comment. It returns an empty list, for a `flatMap` to return. */
  leaveOut(why: keyof typeof LEFT_OUT, ...names: readonly string[]): [] {
    if (names.length > 0) this.#leftOut.set(why, [...(this.#leftOut.get(why) ?? []), ...names]);
    return [];
  }

  /** A sentence for each reason for which something was left out. */
  get leftOut(): string[] {
    return [...this.#leftOut].map(([why, names]) => `${LEFT_OUT[why]}: ${[...new Set(names)].join(', ')}.`);
  }

  schemaOf({ name, schema }: Property): JsonObject {
    try {
      const { input, readOnly } = inputFor(this.description, schema);
      this.leaveOut('readOnly', ...readOnly.map((path) => `${name}.${path}`));
      if (isScalar(flat(this.description, schema)) && flat(this.description, schema).otherTypes)
        this.leaveOut('unfit', `the other forms of ${name}`);
      return input;
    } catch (error) {
      throw error instanceof CannotImport
        ? new CannotImport(`It needs \`${visibleLine(name)}\`, which cannot be an input. ${error.message}`)
        : error;
    }
  }

  /** Returns the expression that names it. Typed commands ignore letter case, so names must differ by more. */
  add({ name, required, schema: declared }: Property, schema: JsonObject): string {
    const word = name
      .replaceAll(/\W+/g, '_')
      .replaceAll(/^_+|_+$/g, '')
      .slice(0, NAME_CHARACTERS);
    const stem = isPlainName(word) ? word : `value_${word}`.slice(0, NAME_CHARACTERS);
    const taken = new Set(Object.keys(this.schemas).map((key) => key.toLowerCase()));
    let own = stem;
    for (let count = 2; taken.has(own.toLowerCase()); count++) own = `${stem}_${count}`;
    const { description, ...rest } = schema;
    this.schemas[own] = {
      ...rest,
      ...(!required && { optional: true }),
      ...(holdsSecret(this.description, { name, schema: declared }) && { sensitive: true }),
      ...(description && { description }),
    };
    return `input.${own}`;
  }

  /** The path as a template. */
  path(path: string, parameters: readonly EndpointParameter[]): string {
    return filledPath(path, (name) => {
      const declared = parameters.find((each) => each.place === 'path' && each.name === name);
      const simple = declared && simpleInput(this.description, declared.schema);
      const schema = simple && isScalar(simple) ? simple : { type: 'string' };
      this.inPath.push(this.add({ name, required: true, schema }, schema));
      return this.inPath.at(-1) ?? '';
    });
  }

  /**
   * The query as a template, and the headers. `offers` chooses among the optional query parameters, and those that it
   * passes over are noted. A parameter that two calls of a tool share is one input.
   */
  queryAndHeaders(
    parameters: readonly EndpointParameter[],
    offers?: (parameter: EndpointParameter) => boolean,
  ): { query: string; headers: JsonObject } {
    const query: string[] = [];
    const headers: JsonObject = {};
    for (const parameter of parameters) {
      const { name, place, required } = parameter;
      if (place === 'path' || (place === 'header' && SET_ELSEWHERE.test(name))) continue;
      if (place === 'header' && OF_FORMAT.test(name)) {
        if (required) headers[name] = this.#mediaType(parameter);
        continue;
      }
      if (required && place === 'query' && namesSecret(name)) {
        throw new CannotImport(
          `It takes the credential \`${visibleLine(name)}\` in its query, where it would be stored and shown.`,
        );
      }
      const isCredential = place === 'cookie' || namesSecret(name);
      const isOffered = !isCredential && (required || (place === 'query' && offers?.(parameter)));
      const value = isOffered ? this.#parameterValue(parameter) : undefined;
      if (value === undefined) {
        if (offers) this.leaveOut(isOffered ? 'unfit' : required ? 'credential' : 'unasked', name);
      } else if (place === 'query')
        query.push(`${String(new URLSearchParams([[name, '']])).replace(/^%24/, '$')}{{ ${value} }}`);
      else headers[name] = `{{ ${value} }}`;
    }
    return { query: query.length > 0 ? `?${query.join('&')}` : '', headers };
  }

  /** The value that the description gives for `Accept` or `Content-Type`, by preference one for JSON. */
  #mediaType({ schema: declared }: EndpointParameter): string {
    const schema = unlessUnfit(() => flat(this.description, declared)) ?? {};
    const stated = [schema.const, schema.default, ...itemsIn(schema.enum), schema.example].filter(
      (each): each is string => typeof each === 'string' && /^[\w.+*-]+\/[\w.+*;= -]+$/.test(each),
    );
    return stated.find((type) => type.includes('json')) ?? stated[0] ?? 'application/json';
  }

  #parameterValue(parameter: EndpointParameter): string | undefined {
    const { name, place, required, list } = parameter;
    const isUntyped = unlessUnfit(() => flat(this.description, parameter.schema).type === undefined);
    const schema = isUntyped ? { type: 'string' } : simpleInput(this.description, parameter.schema);
    if (!schema || !(isScalar(schema) || (isSimple(schema) && list !== undefined))) {
      if (!required) return undefined;
      throw new CannotImport(
        `It needs \`${visibleLine(name)}\` in a form that a tool cannot put in an address.`,
      );
    }
    const input = this.ofParameter.get(`${place} ${name}`) ?? this.add(parameter, schema);
    this.ofParameter.set(`${place} ${name}`, input);
    const joined = schema.type === 'array' && (list === ',' || place === 'header');
    return joined ? `${input}.map(item, string(item)).join(",")` : input;
  }
}
