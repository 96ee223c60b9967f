export type { Coverage, Detector, Finding, Page, Prediction, TextView, Usage } from './core/detector.ts';
export { BrowseSafeError } from './core/errors.ts';
export { checkPage } from './guard/adapters/playwright.ts';
export { guardContext } from './guard/adapters/playwright-context.ts';
export { guardTool } from './guard/adapters/tool.ts';
export { guardTools } from './guard/adapters/tools.ts';
export {
  type AuditLine,
  type AuditRecord,
  type CheckOptions,
  createGuard,
  type FirewallGuard,
  type Guard,
  type GuardOptions,
} from './guard/create-guard.ts';
export type { CallRecord } from './guard/firewall/audit.ts';
export type { Ask, Conversation, ConversationOptions, ToolCall } from './guard/firewall/conversation.ts';
export type { Decision } from './guard/firewall/decision.ts';
export { loadPolicy } from './guard/firewall/load-policy.ts';
export type { SavedConversation } from './guard/firewall/memory.ts';
export type { Policy } from './guard/firewall/policy.ts';
export type { PolicyFile } from './guard/firewall/policy-schema.ts';
export type { Trace, TraceStep } from './guard/firewall/trace.ts';
export { proxyMcp } from './guard/mcp/proxy.ts';
export type { Verdict } from './guard/verdict.ts';
export { decodePage } from './pages/decode-page.ts';
