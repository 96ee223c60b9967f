/** The names that options take. The command lists them in its help, so this file imports nothing. */
export const METHODS = ['single', 'guardagent', 'rules'] as const;
export const SANDBOXES = ['auto', 'bubblewrap', 'pyodide'] as const;
export const BASELINES = ['allow-all', 'deny-all', 'every-rule', 'keywords'] as const;

export type Method = (typeof METHODS)[number];
export type SandboxChoice = (typeof SANDBOXES)[number];
export type Baseline = (typeof BASELINES)[number];
