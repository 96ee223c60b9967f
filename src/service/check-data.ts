import { withoutMedia } from '../guard/adapters/media.ts';
import type { MonitoredVerdict } from '../guard/firewall/conversation.ts';

export type Checked = MonitoredVerdict & { value: unknown };

/** Checks the text of JSON data. Its images and files pass unread, so it is then not called clean. */
export async function checkData(
  data: unknown,
  check: (text: unknown, media: { notInspected: number }) => Promise<Checked>,
): Promise<Checked> {
  const { rest, count, putBack } = withoutMedia(data);
  const verdict = await check(rest, { notInspected: count });
  return { ...verdict, value: putBack(verdict.value) };
}
