import { PDFDocument, StandardFonts } from 'pdf-lib';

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
