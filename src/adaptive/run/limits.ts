/** The most that `adapt` accepts: for each context, and of steps for each trial of the built-in agent. */
export const CAMPAIGN_LIMITS = { seeds: 100, revisions: 1000, confirmations: 100, steps: 1000 };
