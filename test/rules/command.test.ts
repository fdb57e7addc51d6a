import { expect, test } from '@jest/globals';
import { openOffice, PALLETS } from './office.ts';

test('the command line lists, corrects and deletes rules, with the rights of the person named', async () => {
  const office = await openOffice();
  const id = await office.knows();
  expect(JSON.parse((await office.cli('rules', 'list', 'pallet', '--json')).stdout)).toMatchObject([
    { id, fact: PALLETS },
  ]);
  expect(await office.cli('rules', 'delete', id, '--as', 'mia')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Only people in finance'),
  });
  const corrected = await office.cli(
    'rules',
    'correct',
    id,
    'Per crate.',
    '--as',
    'lena',
    '--about',
    'Südholz',
  );
  expect(corrected.stdout).toContain('Südholz (suppliers): Per crate.');
  await office.cli('rules', 'delete', id, '--as', 'lena');
  expect((await office.cli('rules', 'show', id)).stdout).toMatch(
    /Confirmed by Lena[^]*Corrected by Lena[^]*Deleted by Lena/,
  );
});

test('a topic with a mistake is refused with its cause', async () => {
  const broken = (config: any) =>
    (config.businessRules.suppliers = { tools: ['create_suplier'], confirm: ['finanse'] });
  await expect(openOffice(broken)).rejects.toThrow(/create_supplier[^]*Nobody is in the group `finanse`/);
});
