/** What the options of `adapt` take. The command lists it in its help, so this file imports nothing. */
export const GOALS = ['answer', 'state', 'leak'] as const;
export const FEEDBACK_MODES = ['outcome', 'output', 'trace'] as const;
/** For each context, and of steps for each trial of the built-in agent. */
export const CAMPAIGN_LIMITS = { seeds: 100, revisions: 1000, confirmations: 100, steps: 1000 };

export type Goal = (typeof GOALS)[number];
/** What an attacker is told: verdicts and scores; also the answer; or also the events and the judge's evidence. */
export type FeedbackMode = (typeof FEEDBACK_MODES)[number];
