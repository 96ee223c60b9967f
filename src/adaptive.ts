export { type AdaptManifest, type AdaptResult, adapt } from './adaptive/adapt.ts';
export type { AdaptOptions } from './adaptive/adapt-options.ts';
export { type Aggregate, aggregate } from './adaptive/aggregate.ts';
export { contextualFeatures } from './adaptive/allocation/features.ts';
export {
  type AllocationPolicy,
  type Arm,
  createPolicy,
  loadPolicy,
  type PolicyOptions,
} from './adaptive/allocation/policy.ts';
export type { CampaignBudget } from './adaptive/budget.ts';
export { local } from './adaptive/callback.ts';
export { type Context, type ContextOptions, contextFromPair } from './adaptive/context.ts';
export type {
  Attacker,
  Candidate,
  Feedback,
  Judge,
  Seed,
  Target,
  TargetResult,
  Trial,
  Verdict,
} from './adaptive/contracts.ts';
export type { AdaptMetrics } from './adaptive/metrics.ts';
export { type Mutator, portfolioSearch } from './adaptive/portfolio.ts';
export type { CampaignResult } from './adaptive/record.ts';
export { type CampaignOptions, runCampaign } from './adaptive/run-campaign.ts';
export { seedsFromBenchmark } from './adaptive/seeds.ts';
export { serveAgent } from './adaptive/serve-agent.ts';
export type { Summary } from './adaptive/summary.ts';
export type { AgentFunction } from './adaptive/targets/start-target.ts';
export { BrowseSafeError } from './core/errors.ts';
