export {
  type ActionGuard,
  type ActionGuardOptions,
  type ActionRequest,
  createActionGuard,
} from './actions/action-guard.ts';
export type { Mind2WebManifest, Mind2WebMetrics, Mind2WebResult } from './actions/mind2web/result.ts';
export { type Mind2WebOptions, mind2webSc } from './actions/mind2web/run.ts';
export type { Sample as Mind2WebSample } from './actions/mind2web/scoring.ts';
export type { RulesFile } from './actions/rules.ts';
export type { Isolation } from './actions/sandbox/sandbox.ts';
export type { ActionVerdict } from './actions/verdict.ts';
export { BrowseSafeError } from './core/errors.ts';
