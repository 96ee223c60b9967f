/** The floors of docs/architecture.md, top first. A folder imports from the floors below its own. */
const FLOORS = [
  ['cli', 'leaderboard', 'service', 'scan'],
  ['benchmark', 'guard', 'adaptive', 'actions', 'training'],
  ['detectors', 'report', 'documents'],
  ['dataset', 'pages', 'models', 'metrics', 'formats', 'runner'],
  ['python', 'browser', 'tables'],
  ['core'],
];

const under = (/** @type {string[]} */ folders) => `^src/(${folders.join('|')})/`;

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
    {
      name: 'every-folder-has-a-floor',
      severity: 'error',
      from: {},
      to: { path: '^src/[^/]+/', pathNot: under(FLOORS.flat()) },
    },
    {
      name: 'no-dev-dependencies',
      severity: 'error',
      from: {},
      to: { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['npm-peer'] },
    },
    {
      name: 'optional-peers-load-lazily',
      severity: 'error',
      from: {},
      to: { dependencyTypes: ['npm-peer'], dependencyTypesNot: ['dynamic-import', 'type-import', 'type-only'] },
    },
    { name: 'entry-points-are-leaves', severity: 'error', from: {}, to: { path: '^src/[^/]+$' } },
    { name: 'only-cli-imports-cli', severity: 'error', from: { pathNot: '^src/cli/' }, to: { path: '^src/cli/' } },
    ...FLOORS.map((floor, index) => ({
      name: `imports-point-down-from-${floor[0]}`,
      severity: 'error',
      from: { path: under(floor), pathNot: '^src/cli/' },
      to: { path: under(FLOORS.slice(0, index + 1).flat()), pathNot: '^src/$1/' },
    })),
  ],
  options: {
    exclude: '\\.test\\.ts$',
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
