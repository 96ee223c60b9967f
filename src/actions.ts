export {
  type ActionGuard,
  type ActionGuardOptions,
  type ActionRequest,
  createActionGuard,
} from './actions/action-guard.ts';
export type { Mind2WebEstimate } from './actions/mind2web/estimate.ts';
export { estimateMind2webSc, type Mind2WebOptions, mind2webSc } from './actions/mind2web/run.ts';
export type { RulesFile } from './actions/rules.ts';
export type { ActionVerdict } from './actions/verdict.ts';
export { BrowseSafeError } from './core/errors.ts';
export type {
  Isolation,
  Mind2WebManifest,
  Mind2WebMetrics,
  Mind2WebResult,
  Sample as Mind2WebSample,
} from './formats/mind2web-sc.ts';
