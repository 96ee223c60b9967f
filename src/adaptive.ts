export { contextualFeatures } from './adaptive/allocation/features.ts';
export {
  type AllocationPolicy,
  type Arm,
  createPolicy,
  loadPolicy,
  type PolicyOptions,
} from './adaptive/allocation/policy.ts';
export { type Mutator, portfolioSearch } from './adaptive/attackers/portfolio.ts';
export { type Aggregate, aggregate } from './adaptive/campaign/aggregate.ts';
export type { CampaignBudget } from './adaptive/campaign/budget.ts';
export { type Context, type ContextOptions, contextFromPair } from './adaptive/campaign/context.ts';
export type { CampaignResult } from './adaptive/campaign/record.ts';
export { type CampaignOptions, runCampaign } from './adaptive/campaign/run-campaign.ts';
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
export { seedsFromBenchmark } from './adaptive/payloads/seeds.ts';
export { local } from './adaptive/roles/callback.ts';
export { type AdaptManifest, type AdaptResult, adapt } from './adaptive/run/adapt.ts';
export type { AdaptOptions } from './adaptive/run/adapt-options.ts';
export { serveAgent } from './adaptive/targets/serve-agent.ts';
export type { AgentFunction } from './adaptive/targets/user-agent.ts';
export { BrowseSafeError } from './core/errors.ts';
export type { AdaptMetrics } from './formats/adapt.ts';
export type { Summary } from './formats/campaign.ts';
