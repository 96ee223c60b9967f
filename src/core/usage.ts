import type { Usage } from './detector.ts';

export function addUsage(a: Usage | undefined, b: Usage | undefined): Usage | undefined {
  if (!a || !b) return a ?? b;
  const add = (key: keyof Usage): number | undefined => (a[key] === undefined ? b[key] : a[key] + (b[key] ?? 0));
  return { inputTokens: add('inputTokens'), outputTokens: add('outputTokens'), costUsd: add('costUsd') };
}
