import { networkCode } from '../../core/http.ts';
import type { ByteRange } from '../shard-file.ts';
import { discard, type HubClient } from './client.ts';
import type { HubFile } from './settings.ts';

/** Fresh addresses that one range may use up without receiving a byte. */
const RENEWAL_LIMIT = 8;

/**
 * Downloads ranges of one file. The Hub rate-limits the resolving of addresses, so all ranges share one until storage
 * refuses it. A dropped connection continues from the last byte received.
 */
export function rangeDownloader(
  client: HubClient,
  commit: string,
  file: HubFile,
): (range: ByteRange) => Promise<Buffer> {
  let address: Promise<string> | undefined;

  return async ({ start, end }) => {
    const bytes = Buffer.allocUnsafeSlow(end - start);
    let [filled, renewals, drops] = [0, 0, 0];
    while (filled < bytes.length) {
      address ??= client.locate(commit, file.path);
      const used: Promise<string> = address;
      const span = `${start + filled}-${end - 1}`;
      const response = await client.get(await used, { range: `bytes=${span}`, 'accept-encoding': 'identity' });
      if (!response.ok) {
        if (++renewals > RENEWAL_LIMIT)
          throw client.unavailable(`storage refuses ${file.path} (HTTP ${response.status})`);
        if (address === used) address = undefined;
        continue;
      }
      // Less than was asked for is fine, since the loop asks for the rest.
      if (!response.headers.get('content-range')?.startsWith(`bytes ${start + filled}-`)) {
        await discard(response);
        throw client.unavailable(`storage did not serve the byte range of ${file.path} that was asked for`);
      }

      const before = filled;
      let fault: unknown;
      try {
        for await (const part of response.body ?? []) {
          bytes.set(part, filled);
          filled += part.length;
        }
      } catch (cause) {
        fault = cause;
      }
      if (filled > before) [renewals, drops] = [0, 0];
      else
        await client.backOff(drops++, `the download of ${file.path} keeps breaking off (${networkCode(fault)})`, fault);
    }
    return bytes;
  };
}
