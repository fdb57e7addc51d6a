import { afterAll, beforeAll, describe, test } from '@jest/globals';
import { kubernetes } from '../../../adapters/kubernetes/index.ts';
import { conformanceChecks } from '../../../src/conformance/index.ts';
import { describeWithProgram } from '../../support/program.ts';
import { access } from './access.ts';
import { type Cluster, START_WITHIN_MS, startCluster } from './cluster.ts';
import { guards } from './guards.ts';
import { jobs } from './jobs.ts';
import { startRelay } from './relay.ts';

function conformance(cluster: () => Cluster) {
  const checks = conformanceChecks({
    async start() {
      const [relay, name] = await Promise.all([startRelay(cluster()), cluster().deploy()]);
      return {
        relay,
        name,
        adapter: kubernetes,
        settings: { kubeconfig: relay.kubeconfig, namespaces: ['shop'] },
        tool: { use: 'restart', verify: { within: '30s' } },
        input: { deployment: name },
        effects: async () => (await cluster().get(name)).metadata.generation - 1,
      };
    },
    lostReply: ({ relay }) => relay.onNextWrite('lose the reply'),
    lostRequest: ({ relay }) => relay.onNextWrite('lose the request'),
    repeatedKey: { impossible: 'Kubernetes ignores idempotency keys' },
    staleVersion: ({ name }) => cluster().churn(name),
    errorInsideSuccess: ({ relay }) =>
      relay.onNextWrite({ status: 200, body: { kind: 'Status', status: 'Failure' } }),
    lateVisibility: {
      hide: ({ name }) => cluster().held.add(name),
      reveal: ({ name }) => cluster().held.delete(name),
    },
  });
  for (const { name, run } of checks) test(name, run);
}

// The suites are in one file so that they share one cluster.
describeWithProgram('etcd', 'Kubernetes', () =>
  describeWithProgram('kube-apiserver', 'on a real API server', (apiServer) => {
    let cluster: Cluster | undefined;
    beforeAll(async () => void (cluster = await startCluster(apiServer)), START_WITHIN_MS);
    afterAll(() => cluster?.stop());
    for (const suite of [jobs, guards, access, conformance])
      describe(suite.name, () => suite(() => cluster!));
  }),
);
