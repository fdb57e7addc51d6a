import { expect, test } from '@jest/globals';
import { type Company, DEACTIVATE, idOf, openCompany, REMIND } from '../support/company.ts';
import { decryptInPlace } from '../support/encryption.ts';

/** As the database's owner, whom no trigger stops. */
async function edit(company: Company, statements: string) {
  await decryptInPlace(company.env);
  return company.sql(
    `begin; set local search_path = countersign; set local session_replication_role = replica; ${statements}; commit`,
  );
}

/** A card, and a bot that takes presses but runs nothing until it is restarted. */
async function paused(text: string, requester = 'mia') {
  const company = await openCompany();
  const card = await company.asks(requester, text);
  await company.restart(undefined, 'web');
  return { company, card };
}

const APPROVED = `update operations set state = 'APPROVED', due_at = countersign.now()`;

test.each([
  ['with no approval at all', 'delete from approvals'],
  ['with a forged approval', `update approvals set mac = repeat('0', 64)`],
  ['with an approval in another name', `update approvals set person = 'lena'`],
  [
    'with an approval made to last longer',
    `update approvals set expires_at = expires_at + interval '1 year'`,
  ],
  ['with an edited action', `update actions set canonical = replace(canonical, 'upkeep', 'other')`],
  [
    'in the name of another requester',
    `update proposals set proposal = replace(proposal, '"id":"mia"', '"id":"ben"')`,
  ],
])('an approved operation %s is asked for again', async (_what, statement) => {
  const { company, card } = await paused(`${DEACTIVATE} reason=upkeep`);
  await company.presses('noah', 'Approve', card);
  await edit(company, statement);
  await company.restart();
  await company.note(card, 'no longer meet the rules');
  expect(company.inventory.received).toEqual([]);
});

test('an action that is copied with its approval onto another operation does not run there', async () => {
  const company = await openCompany();
  const first = await company.approved(REMIND);
  await company.shows(first, 'Completed');
  const second = await company.asks('mia', REMIND);
  const [from, to] = [idOf(first), idOf(second)];
  await edit(
    company,
    `update actions set canonical = (select canonical from actions where operation_id = '${from}');
     update approvals set operation_id = '${to}', used_at = null; ${APPROVED} where id = '${to}'`,
  );
  await company.note(second, 'no longer meet the rules');
  expect(company.mailer.received).toHaveLength(1);
});

test('an action edited before the vote cannot show one write and send another', async () => {
  const { company, card } = await paused(REMIND);
  await edit(
    company,
    `update actions set canonical = replace(canonical, '"invoice":"INV-7","to":"kim@', '"invoice":"INV-7","to":"eve@');
     update messages set drawn_digest = null, due_at = countersign.now()`,
  );
  const [{ hash }] = await company.sql(
    `select encode(sha256(convert_to(canonical, 'UTF8')), 'hex') as hash from countersign.actions`,
  );
  await company.restart();
  await company.shows(card, hash.slice(0, 8));
  expect(card.text).not.toContain('eve@');
  await company.presses('lena', 'Approve', card);
  expect((await company.note(card, /no longer meet the rules|Completed/)).text).toContain('eve@');
  expect(company.mailer.received).toEqual([]);
});

test('a completed operation that is put back to approved is not sent again', async () => {
  const company = await openCompany();
  const card = await company.approved(REMIND);
  await company.shows(card, 'Completed');
  await edit(company, APPROVED);
  await company.settles();
  expect(await company.stateOf(card)).not.toBe('APPROVED');
  expect(company.mailer.received).toHaveLength(1);
});
