export interface ImageSize {
  width: number;
  height: number;
}

const START_OF_SCAN = 0xda;
const END_OF_IMAGE = Buffer.from([0xff, 0xd9]);
/** The markers from C0 to CF that are not frame headers. */
const TABLES = [0xc4, 0xc8, 0xcc];

/** Undefined unless the bytes are a JPEG file from its first marker to its last. Nothing is decoded. */
export function jpegSize(bytes: Buffer): ImageSize | undefined {
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8) return undefined;
  let size: ImageSize | undefined;
  for (let at = 2; at + 9 <= bytes.length && bytes[at] === 0xff; ) {
    const marker = bytes[at + 1] as number;
    if (marker === START_OF_SCAN)
      return size?.width && size.height && bytes.lastIndexOf(END_OF_IMAGE) > at ? size : undefined;
    if (marker >> 4 === 0xc && !TABLES.includes(marker)) {
      size = { height: bytes.readUInt16BE(at + 5), width: bytes.readUInt16BE(at + 7) };
    }
    at += marker === 0xff ? 1 : 2 + bytes.readUInt16BE(at + 2);
  }
  return undefined;
}
