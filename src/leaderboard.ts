export { BrowseSafeError } from './core/errors.ts';
export { type AccountSummary, type Operator, operate } from './leaderboard/operator.ts';
export { type Leaderboard, type LeaderboardOptions, startLeaderboard } from './leaderboard/server.ts';
export { type Receipt, type SubmitOptions, submit } from './leaderboard/submit.ts';
