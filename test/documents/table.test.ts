import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { extract, type Extractor, extractorFor } from '../../src/documents/extractors.ts';

const read = (content: string | Uint8Array, name = 'prices.csv'): Promise<any> =>
  extract(extractorFor(name) as Extractor, Buffer.from(content));

const CLEAN = 'item,price,due\n"Oak, dry",1234.50,2027-01-31\nFöhre,7.25,2027-02-01';
const GERMAN = 'item;price;due\nOak, dry;1.234,50;31.01.2027\nFöhre;7,25;01.02.2027\n';

test.each([
  ['a clean file', CLEAN],
  ['semicolons, decimal commas and German dates', GERMAN],
  ['Windows line ends and a BOM', `\ufeff${GERMAN.replaceAll('\n', '\r\n')}`],
  ['tabs', GERMAN.replaceAll(';', '\t')],
  ['a line that names the separator', `sep=;\n${GERMAN}`],
  ['empty rows and columns', `\n;;;\n${GERMAN.replaceAll('\n', ';\n')};;;\n`],
  ['padding', GERMAN.replaceAll(';', ' ; ')],
  ['letters as a Mac composes them', CLEAN.normalize('NFD')],
  ['American spellings', 'item,price,due\n"Oak, dry","1,234.50",1/31/2027\nFöhre,7.25,2/1/2027'],
  ['Swiss thousands', CLEAN.replace('1234', '1’234')],
])('%s', async (_name, content) => {
  expect(await read(content)).toEqual({ text: CLEAN, doubts: [] });
});

test.each(['Prices, net, 2027\n\n', 'Prices, net, 2027;;\n;;\n'])(
  'the title %j is kept apart',
  async (title) => {
    expect(await read(title + GERMAN)).toEqual({ text: CLEAN, title: 'Prices, net, 2027', doubts: [] });
  },
);

test.each([
  ['its column', 'a;n\nx;1.234\ny;2,5', 'a,n\nx,1234\ny,2.5'],
  ['its column, the other way', 'a;n\nx;1.234\ny;2.5', 'a,n\nx,1.234\ny,2.5'],
  ['another column', 'n;p\n1.234;2,50', 'n,p\n1234,2.50'],
])('a number with two readings follows %s', async (_name, content, text) => {
  expect(await read(content)).toEqual({ text, doubts: [] });
});

test.each([
  ['number', '1.234', 'a;n\nx;1.234\ny;2.500'],
  ['number', '1,234', 'a;n\nx;1,234\ny;2.5\nz;2,5'],
  ['number', '1.234', 'a;n;p;q\nx;1.234;2,5;2.5'],
  ['date', '01/02/2027', 'a;n\nx;01/02/2027\ny;03/04/2027'],
])('the %s %s stays as it is where nothing settles it', async (code, value, content) => {
  const { text, doubts } = await read(content);
  expect(doubts).toEqual([{ code, row: 2, column: 'n', value }]);
  expect(text).toContain(value);
});

test('amounts as books and ERP systems write them, and with units', async () => {
  const { text } = await read('a;b;c;d;e\n(1.019,99);19,99-;1.200,-;1.234 kg;€ 7,5');
  expect(text).toBe('a,b,c,d,e\n-1019.99,-19.99,1200,1234 kg,€ 7.5');
});

test('ids, phone numbers and addresses are not taken for numbers', async () => {
  const { text } = await read('zip;ip;phone;tax;p\n01067;192.168.100.200;+49 301 234 567;12.345.678;2,50');
  expect(text).toBe('zip,ip,phone,tax,p\n01067,192.168.100.200,+49 301 234 567,12.345.678,2.50');
});

test('a row with a cell too many, and two possible separators, are doubts', async () => {
  expect((await read('a,n\nx,1\ny,2,50\nz,3')).doubts).toEqual([{ code: 'ragged', row: 3 }]);
  expect(await read('x;1,5\ny;2,5')).toEqual({ text: 'x;1,5\ny;2,5', doubts: [{ code: 'separator' }] });
});

test.each<[string | Uint8Array, object]>([
  ['a,b\n1,2\n"x,3\n4,5', { code: 'broken_quotes', line: 3 }],
  [Buffer.from(GERMAN, 'latin1'), { code: 'not_utf8' }],
  [Buffer.from('a,b', 'utf16le'), { code: 'not_utf8' }],
  [';;\n;;\n', { code: 'empty' }],
  ['a,b\n'.repeat(30_000), { code: 'too_long', limit: 100_000 }],
  [`${'a,'.repeat(20_000)}\n${'b\n'.repeat(20_000)}`, { code: 'too_long', limit: 100_000 }],
])('refusal %#', async (content, unread) => {
  expect(await read(content)).toEqual(unread);
});

test('text loses its BOM and Windows line ends', async () => {
  expect(await read('\ufeffGrüße \r\nEnde\r\n', 'NOTE.TXT')).toEqual({ text: 'Grüße\nEnde', doubts: [] });
});

test('however a locale writes amounts, each is read right or pointed out', async () => {
  const amounts = fc.array(fc.integer({ min: -9_999_999, max: 9_999_999 }), { minLength: 1, maxLength: 4 });
  const locale = fc.constantFrom('de-DE', 'en-US', 'fr-FR', 'de-CH', 'sv-SE');
  const property = fc.asyncProperty(amounts, locale, fc.nat(3), async (wholes, where, places) => {
    const values = wholes.map((whole) => whole / 10 ** places);
    const rows = values.map((value) => `x;${value.toLocaleString(where, { minimumFractionDigits: places })}`);
    const { text, doubts } = await read(['a;n', ...rows].join('\n'));
    text
      .split('\n')
      .slice(1)
      .forEach((row: string, at: number) => {
        const number = Number(row.slice(2));
        // Groups alone may be an id, and stay. They read as no other number.
        if (doubts.length === 0 && !Number.isNaN(number)) expect(number).toBe(values[at]);
      });
  });
  await fc.assert(property, { seed: 7, numRuns: 400 });
});
