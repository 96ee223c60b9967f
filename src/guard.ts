export type { Coverage, Detector, Finding, Page, Prediction, TextView, Usage } from './core/detector.ts';
export { BrowseSafeError } from './core/errors.ts';
export { guardTools } from './guard/adapters/ai-sdk.ts';
export { proxyMcp } from './guard/adapters/mcp-proxy.ts';
export { checkPage } from './guard/adapters/playwright.ts';
export { guardTool } from './guard/adapters/tool.ts';
export {
  type AuditRecord,
  type CheckOptions,
  createGuard,
  type Guard,
  type GuardOptions,
} from './guard/create-guard.ts';
export type { Verdict } from './guard/verdict.ts';
export { decodePage } from './pages/decode-page.ts';
