import type { JsonObject } from '../value/json.ts';
import { canonicalJson, parseOwn } from '../value/json.ts';
import { type Database, only } from './database.ts';

export interface Tenant {
  readonly installation: string;
  readonly generation: number;
  readonly configDigest: string;
  readonly keyFingerprint: string;
}

interface ToolVersion {
  readonly name: string;
  readonly version: string;
  readonly definition: JsonObject;
}

/** Nothing, if no process has ever started for this tenant. */
export async function readTenant(db: Database): Promise<Tenant | undefined> {
  const rows = await db.query<{ now: number; tenant: Tenant | null }>(
    `select countersign.to_ms(countersign.now())::float8 as now, (
       select json_build_object(
         'installation', installation, 'generation', generation, 'configDigest', config_digest, 'keyFingerprint', key_fingerprint)
       from countersign.tenants where tenant = $1) as tenant`,
  );
  const { now, tenant } = only(rows);
  db.setClock(now);
  return tenant ?? undefined;
}

/** Puts a config in force, raising the generation if it differs from the last, and keeps its tools' definitions. */
export async function publishConfig(
  db: Database,
  configDigest: string,
  keyFingerprint: string,
  tools: Iterable<ToolVersion>,
): Promise<Tenant> {
  const versions = [...tools].map(({ name, version, definition }) => ({
    name,
    version,
    definition: canonicalJson(definition),
  }));
  const rows = await db.query<Tenant>(
    `with kept as (
       insert into countersign.tool_versions (tenant, name, version, definition)
       select $1, name, version, definition from json_to_recordset($4) as tool (name text, version text, definition text)
       order by name on conflict do nothing)
     insert into countersign.tenants as t (tenant, config_digest, key_fingerprint) values ($1, $2, $3)
     on conflict (tenant) do update set
       generation = t.generation + ((t.config_digest, t.key_fingerprint) <> ($2, $3))::integer,
       config_digest = $2, key_fingerprint = $3
     returning installation, generation, config_digest as "configDigest", key_fingerprint as "keyFingerprint"`,
    configDigest,
    keyFingerprint,
    JSON.stringify(versions),
  );
  return only(rows);
}

export async function readToolDefinition(
  db: Database,
  name: string,
  version: string,
): Promise<JsonObject | undefined> {
  const [row] = await db.query<{ definition: string }>(
    'select definition from countersign.tool_versions where tenant = $1 and name = $2 and version = $3',
    name,
    version,
  );
  return row && parseOwn(row.definition);
}
