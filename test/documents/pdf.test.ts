import { expect, test } from '@jest/globals';
import { degrees, PDFDocument, type PDFPage, StandardFonts } from 'pdf-lib';
import { readInChildProcess } from '../../src/agent/documents/child-process.ts';
import { balloonPdf, endlessPdf, formPdf, lockedPdf, pdfOf } from '../support/pdf.ts';
import { read } from './read.ts';

const readPdf = (bytes: Uint8Array, limits?: object) =>
  limits ? readInChildProcess('pdf', bytes, limits) : read('a.pdf', bytes);

async function drawn(draw: (page: PDFPage) => void, font = StandardFonts.Helvetica) {
  const pdf = await PDFDocument.create();
  const page = pdf.addPage();
  page.setFont(await pdf.embedFont(font));
  page.setFontSize(10);
  draw(page);
  return readPdf(await pdf.save());
}

test('a table keeps its columns, with headings on the left, amounts on the right and a wrapped cell', async () => {
  expect((await read('statement.pdf')).text.split('\n')).toEqual([
    '[Page 1]',
    '| Date | Text | Debit | Credit |',
    '| 01.03. | Rent | 1.234,50 |  |',
    '|  | for March |  |  |',
    '| 02.03. | Refund |  | 9,00 |',
  ]);
});

test('so does one that is set with spaces, or sideways under a watermark', async () => {
  const rows = ['Text      Debit   Credit', 'Rent      12.50', 'Refund              9.00'];
  const table = '[Page 1]\n| Text | Debit | Credit |\n| Rent | 12.50 |  |\n| Refund |  | 9.00 |';
  const upright = (page: PDFPage) => page.drawText(rows.join('\n'), { x: 50, y: 700, lineHeight: 14 });
  expect(await drawn(upright, StandardFonts.Courier)).toEqual({ text: table, doubts: [] });
  const sideways = (page: PDFPage) => {
    page.drawText(rows.join('\n'), { x: 50, y: 50, lineHeight: 14, rotate: degrees(90) });
    page.drawText('COPY', { x: 40, y: 50, size: 60, rotate: degrees(45) });
  };
  expect(await drawn(sideways, StandardFonts.Courier)).toEqual({ text: `${table}\n\nCOPY`, doubts: [] });
});

test('each table on a page has its own columns, and keeps them past a line of text', async () => {
  const lines = [
    'Acme AG, Frankfurt       Invoice 7',
    'We charge you for March as follows:',
    'No  Text    Debit   Credit',
    '1   Rent    12.50',
    'As agreed on the telephone',
    '2   Refund            9.00',
  ];
  const { text } = await drawn(
    (page) => page.drawText(lines.join('\n'), { x: 50, y: 700, lineHeight: 14 }),
    StandardFonts.Courier,
  );
  expect(text.split('\n').slice(1)).toEqual([
    '| Acme AG, Frankfurt | Invoice 7 |',
    lines[1],
    '',
    '| No | Text | Debit | Credit |',
    '| 1 | Rent | 12.50 |  |',
    lines[4],
    '| 2 | Refund |  | 9.00 |',
  ]);
});

test('a line that is printed over another is a doubt, but bold type and a filled-in blank are not', async () => {
  const over = (below: string, above: string) =>
    drawn((page) => {
      page.drawText(below, { x: 50, y: 700 });
      page.drawText(above, { x: 50.3, y: 701 });
    });
  expect(await over('IBAN DE11 1111', 'IBAN DE22 2222')).toEqual({
    text: '[Page 1]\nIBAN DE11 1111\n[Printed over the line above] IBAN DE22 2222',
    doubts: [{ code: 'overprinted', pages: [1] }],
  });
  expect(await over('Total', 'Total')).toEqual({ text: '[Page 1]\nTotal', doubts: [] });
  expect((await over('______________', 'Müller')).doubts).toEqual([]);
});

test('a scan with a stamp on it is a scan', async () => {
  expect(await read('stamped-scan.pdf')).toEqual({ code: 'pictures_off' });
});

test('pages are numbered, and one without text is pointed out', async () => {
  expect(await readPdf(await pdfOf('Müller & Söhne\n1.234,50 €', '', 'Ende'))).toEqual({
    text: '[Page 1]\nMüller & Söhne\n1.234,50 €\n\n[Page 2]\n\n\n[Page 3]\nEnde',
    doubts: [{ code: 'blank_pages', pages: [2], why: { code: 'pictures_off' } }],
    scannedPages: [2],
  });
});

test('what was typed into a form is read', async () => {
  expect(await readPdf(await formPdf({ 'VAT id': 'DE123456789', Fax: '' }))).toEqual({
    text: '[Page 1]\nSupplier form\nVAT id: DE123456789',
    doubts: [],
  });
});

test.each<[string, () => Promise<Uint8Array>]>([
  ['pictures_off', () => pdfOf('', '')],
  ['encrypted', lockedPdf],
  ['damaged', async () => (await pdfOf('Cut short')).slice(0, 200)],
  ['too_many_pages', () => pdfOf(...Array(201).fill(''))],
])('refused as %s', async (code, make) => {
  expect(await readPdf(await make())).toMatchObject({ code });
});

test('one that balloons is ended by the limit on memory, under which an ordinary one is read', async () => {
  const limits = { memoryBytes: 200 * 1024 * 1024, ms: 3_600_000 };
  expect(await readPdf(await balloonPdf(200), limits)).toEqual({ code: 'too_complex' });
  expect(await readPdf(await balloonPdf(1), limits)).toHaveProperty('text');
});

test('one that never ends is ended in time, while this process and the next PDF go on', async () => {
  const [endless, ordinary] = [await endlessPdf(), await pdfOf('Ordinary')];
  const stuck = readPdf(endless, { ms: 4000, memoryBytes: 2 ** 40 });
  const next = readPdf(ordinary);
  expect(await Promise.race([stuck, next])).toHaveProperty('text', '[Page 1]\nOrdinary');
  expect(await stuck).toEqual({ code: 'too_complex' });
});
