import { expect, test } from '@jest/globals';
import { serve } from '../adapters/loopback.ts';
import { type Company, openCompany } from '../support/company.ts';

const SECRET = 'made-by-the-write';

async function everyRow(company: Company) {
  const tables = await company.sql(`select tablename from pg_tables where schemaname = 'countersign'`);
  const all = tables.map(({ tablename }) => `select t::text from countersign.${tablename} t`);
  return JSON.stringify(await company.sql(all.join(' union all ')));
}

test.each(['answered', 'lost'])(
  'a key that a write creates is not stored, with the reply %s',
  async (way) => {
    const keys: object[] = [];
    const { url } = await serve(({ method, body }, response) => {
      if (method === 'GET') return [200, keys];
      keys.push({ ...JSON.parse(body), key: { id: 'key_71', value: SECRET }, owner: 'owner_72' });
      return way === 'lost' ? response.destroy() : [201, keys[0], { 'x-issued': SECRET }];
    });
    const company = await openCompany({
      config(config) {
        config.targets.keys = { adapter: 'http', baseUrl: url };
        config.tools.create_key = {
          description: 'Create an API key.',
          target: 'keys',
          input: { name: { type: 'string' } },
          resource: 'keys/{{ input.name }}',
          write: { request: 'POST /keys', body: { marker: '{{ operation.id }}' }, condition: 'none' },
          verify: { read: 'GET /keys?id={{ result.key.id }}', that: 'after[0].key.id == result.key.id' },
          reconcile: {
            read: 'GET /keys',
            applied: 'found.exists(entry, entry.marker == operation.id)',
            result: 'found[0]',
          },
          undo: { tool: 'create_key', with: { name: '{{ after[0].owner }}' } },
        };
        config.policy.push(
          { name: 'keys-asked', tools: ['create_key'], allow: ['staff'] },
          { name: 'keys-approved', tools: ['create_key'], approval: { from: config.people.lena.groups } },
        );
      },
    });

    await company.shows(await company.approved('run create_key name=ci'), 'Completed');

    const stored = await everyRow(company);
    expect(stored).toContain('key_71');
    expect(stored).toContain('owner_72');
    expect(stored).not.toContain(SECRET);
  },
);
