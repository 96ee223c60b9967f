import { createGuard, guardTool } from 'browsesafe-ts/guard';

const guard = createGuard({ onDetect: 'redact' });

export const fetchPage = guardTool(guard, async (url: string) => (await fetch(url)).text(), { tool: 'fetch_page' });
