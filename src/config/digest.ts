import { digestOf } from '../core/value/digest.ts';
import type { Config } from './config.ts';

/** All that bears on a decision, as plain values. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- the type would repeat every line
export function decisiveParts(config: Omit<Config, 'digest'>) {
  return {
    tenant: config.tenant,
    channels: Object.fromEntries(config.channels),
    groups: Object.fromEntries(config.groups),
    topics: Object.fromEntries(config.topics),
    console: config.console && [config.console.origin, config.console.auditors.toSorted()],
    timeZone: config.timeZone,
    freezes: config.freezes.map((freeze) => ({ ...freeze, when: freeze.when?.source })),
    history: each(config.history, (tallies) =>
      tallies.map((tally) => ({ ...tally, per: tally.per?.source, sum: tally.sum?.source })),
    ),
    reconciliation: config.reconciliation,
    retention: config.retention,
    // The folder is left out, since it may lie elsewhere on each machine.
    ...(config.prune && { prune: [config.prune.afterMs, config.prune.archive?.withText ?? null] }),
    people: each(config.people, (person) => ({ ...person, groups: person.groups.toSorted() })),
    ...(config.callers.size > 0 && {
      callers: each(config.callers, ({ name, owner, groups, channel, oidc }) => ({
        name,
        owner,
        groups: groups.toSorted(),
        channel,
        // Where its keys lie may differ from one machine to the next.
        oidc: oidc && [oidc.issuer, oidc.audience, oidc.pins],
      })),
    }),
    ...(config.personalAgents && { personalAgents: config.personalAgents }),
    targets: each(config.targets, (target) => target.addressDigest),
    plans: each(config.plans, (plan) => plan.version),
    tools: each(config.tools, (tool) => ({
      version: tool.version,
      rules: config.policy.rulesFor(tool.name).map((rule) => ({
        ...rule,
        when: rule.when?.source,
        except: rule.kind === 'approval' ? rule.except?.source : undefined,
        people:
          rule.kind === 'approval'
            ? rule.people?.map((each) => (each ? [each.expression.source, each.otherwise] : null))
            : undefined,
      })),
    })),
  };
}

/** Made from the checked values, so layout, comments, spelt-out defaults and the order of entries do not count. */
export function digestOfConfig(config: Omit<Config, 'digest'>): string {
  return digestOf(decisiveParts(config));
}

function each<T, Picked>(
  entries: ReadonlyMap<string, T>,
  pick: (entry: T) => Picked,
): Record<string, Picked> {
  return Object.fromEntries([...entries].map(([name, entry]) => [name, pick(entry)]));
}
