/** Patterns for the test files that `npm test` leaves to `npm run test:all`. */
export const SLOW_TESTS = [
  // The drill, and matrices of kills, outages and races among real processes.
  'test/drill/drill',
  'test/faults/',
  'test/machines/',
  'test/fairness/',
  'test/plans/kills',
  'test/connectors/offboarding',
  'test/e2e/(story|races)',
  // Browsers.
  'browser\\.test',
  'test/demo/local-model',
  // Real servers, and failovers and restores of Postgres.
  'test/adapters/kubernetes/cluster',
  'test/examples/(gitea|caldav)',
  'test/connectors/github',
  'test/recipes/join-team',
  'test/recipes/offboard',
  'test/connectors/(unleash|vault|alertmanager)',
  'test/jobs/redis',
  'test/deploy/',
  'test/embedded/',
  'test/mcp/',
  'test/reconcile/(restore-detection|recover|lost-settings)',
  'test/plans/rollback-cards',
  // The official MCP clients and conformance suite.
  'test/callers/(outside-clients|conformance)',
  // Every state, outlet or platform in turn, and long random runs.
  'test/e2e/(every-state|privacy)',
  'test/platforms/supplier-story',
  'test/sensitive/(at-rest|outlets)',
  'test/properties/',
  // Many runs of the built command.
  'test/cli/',
  'test/connectors/(add|own)',
  'test/audit/pruning\\.test',
  'test/install/(doctor|init)',
  'test/eval/command',
  'test/daily/(reload|policy-commands)',
  'test/telemetry/spans',
];
