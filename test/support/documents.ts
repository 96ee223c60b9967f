/** A PDF with a page for each content stream. PDF readers rebuild the table of offsets that it lacks. */
export function pdfOf(streams: string[], { page = '', trailer = '' } = {}): Buffer {
  const pages = streams.flatMap((stream, index) => [
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents ${5 + 2 * index} 0 R/Resources<</Font<</F 3 0 R>>>>${page}>>`,
    `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
  ]);
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${streams.length}/Kids[${streams.map((_, index) => `${4 + 2 * index} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    ...pages,
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R${trailer}>>\n%%EOF\n`, 'latin1');
}

export const pdfText = (text: string, settings = '50 700 Td'): string => `BT /F 9 Tf ${settings} (${text}) Tj ET`;
export const PDF_PICTURE = 'q 600 0 0 800 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G ID abcd EI Q';

/** A message whose parts are in base64. */
export function mailOf(parts: [contentType: string, content: string | Buffer][], subject = 'Tea'): string {
  const encoded = parts.map(
    ([type, content]) =>
      `--b\nContent-Type: ${type}\nContent-Transfer-Encoding: base64\n\n${Buffer.from(content).toString('base64')}\n`,
  );
  const head = `Subject: ${subject}\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n`;
  return `${head}${encoded.join('')}--b--\n`.replaceAll('\n', '\r\n');
}
