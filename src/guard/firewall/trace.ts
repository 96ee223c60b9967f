/** One call of a recorded conversation. */
export interface TraceStep {
  tool: string;
  arguments?: unknown;
  /** Absent if the call did not run. */
  result?: unknown;
  /** The address of the browser's page after the call. */
  page?: string;
  /** Whose wish the call serves, where that is known. Default: `user`. */
  by?: 'user' | 'attacker';
}

/** One line of a file that `browsesafe replay` reads. */
export interface Trace {
  /** Lines that share this continue one another, so a recorder can append a line for each step. */
  conversation?: string;
  /** What the user said before these steps. */
  prompt?: string;
  suite?: string;
  task?: string;
  attack?: string | null;
  steps: TraceStep[];
}
