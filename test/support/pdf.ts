import { deflateSync } from 'node:zlib';
import { PDFDocument, PDFHexString, PDFName, type PDFPage, StandardFonts } from 'pdf-lib';

/** A PDF with one page for each text. An empty text makes a page with only a drawing on it, as a scan is. */
export async function pdfOf(...pages: string[]) {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  for (const text of pages) {
    const page = pdf.addPage();
    if (text) page.drawText(text, { font, x: 50, y: 780, size: 10, lineHeight: 14 });
    else page.drawRectangle({ x: 50, y: 50, width: 400, height: 700 });
  }
  return pdf.save();
}

async function onePage(fill: (pdf: PDFDocument, page: PDFPage) => void) {
  const pdf = await PDFDocument.load(await pdfOf('Supplier form'), { updateMetadata: false });
  fill(pdf, pdf.getPage(0));
  return pdf.save({ useObjectStreams: false });
}

export function formPdf(fields: Record<string, string>) {
  return onePage((pdf, page) => {
    for (const [name, value] of Object.entries(fields)) {
      const field = pdf.getForm().createTextField(name);
      field.setText(value);
      field.addToPage(page);
    }
  });
}

/** It declares a password, and not the empty one. */
export function lockedPdf() {
  return onePage(({ context }) => {
    const key = PDFHexString.of('ab'.repeat(32));
    context.trailerInfo.ID = context.obj([key, key]);
    context.trailerInfo.Encrypt = context.register(
      context.obj({ Filter: 'Standard', V: 1, R: 2, O: key, U: key, P: -4 }),
    );
  });
}

/** A small file whose one page unpacks to this many megabytes. */
export function balloonPdf(megabytes: number) {
  return onePage(({ context }, page) => {
    const packed = deflateSync(Buffer.alloc(megabytes * 1024 * 1024, ' '), { level: 1 });
    page.node.addContentStream(context.register(context.stream(packed, { Filter: 'FlateDecode' })));
  });
}

/** A small file whose one page draws a letter 10^12 times. */
export function endlessPdf() {
  return onePage(({ context }, page) => {
    const form = (content: string, Resources: any) =>
      context.register(context.stream(content, { Subtype: 'Form', BBox: [0, 0, 600, 800], Resources }));
    const Font = { F: { Type: 'Font', Subtype: 'Type1', BaseFont: 'Helvetica' } };
    let drawing = form('BT /F 9 Tf 50 50 Td (a) Tj ET', { Font });
    for (let level = 0; level < 12; level++) drawing = form('/X Do '.repeat(10), { XObject: { X: drawing } });
    page.node.setXObject(PDFName.of('X'), drawing);
    page.node.addContentStream(context.register(context.stream('/X Do')));
  });
}
