import { rename, writeFile } from 'node:fs/promises';
import { stringify } from 'yaml';
import { newToken } from '../../core/value/id.ts';
import { TARGET_TIMEOUT_MS } from './limits.ts';
import { definitionOf, type DrillTool, PLAN_STEPS, planDefinitionOf, planOf, TOOLS } from './tools.ts';

export const TENANT = 'drill';
export const CHANNELS = { requests: 'C0REQUESTS', ops: 'C0OPS', callers: 'C0CALLERS' } as const;
export const REQUESTERS = ['mia', 'ben'] as const;
export const APPROVERS = ['noah', 'lena'] as const;
/** May ask, and may not approve. */
export const BYSTANDER = 'vic';
export const RESOLVER = 'omar';
export const CALLERS = ['pipeline', 'agent'] as const;
/** Is an approver, and so may approve anything but what the callers ask for. */
export const CALLERS_OWNER = REQUESTERS[1];

/** The others have none. A suspension never hits this manager, so that `otherwise` applies only to them. */
const MANAGERS: Readonly<Record<string, string>> = { [REQUESTERS[0]]: APPROVERS[0] };

/** The one person who may approve this requester's use of the tool, if it is not any approver. */
export function soleApproverOf({ byManager }: DrillTool, requester: string): string | undefined {
  return byManager ? MANAGERS[requester] : undefined;
}

export function accountOf(person: string): string {
  return `U0${person.toUpperCase()}`;
}

interface Addresses {
  readonly slack: { readonly apiUrl: string; readonly botToken: string; readonly signingSecret: string };
  readonly targets: ReadonlyMap<string, { readonly url: string; readonly token: string }>;
}

/** Who works here, and the config file that says so. */
export class Company {
  /** Requesters are approvers too, so that only the rule against approving one's own request stops them. */
  readonly #groups: Map<string, string[]>;
  readonly #secret = newToken();

  constructor(
    readonly file: string,
    private readonly addresses: Addresses,
    leavers: readonly string[],
  ) {
    this.#groups = new Map([
      ...[...REQUESTERS, ...APPROVERS, ...leavers].map((id): [string, string[]] => [
        id,
        ['staff', 'approvers'],
      ]),
      [BYSTANDER, ['staff']],
      [RESOLVER, ['ops']],
    ]);
  }

  get approvers(): string[] {
    return [...this.#groups.keys()].filter((person) => this.mayApprove(person));
  }

  mayApprove(person: string): boolean {
    return this.#groups.get(person)?.includes('approvers') ?? false;
  }

  tokenOf(caller: string): string {
    return `${caller}-${this.#secret}`;
  }

  /** Takes effect as the bot's processes are restarted. */
  revoke(person: string): Promise<void> {
    this.#groups.set(person, ['former']);
    return this.writeConfig();
  }

  /** Whole or not at all, since a process may be starting. */
  async writeConfig(): Promise<void> {
    const { apiUrl, botToken, signingSecret } = this.addresses.slack;
    const config = {
      format: 1,
      tenant: TENANT,
      server: { host: '127.0.0.1', port: 0 },
      slack: { apiUrl, botToken, signingSecret },
      channels: { ops: { slack: CHANNELS.ops }, callers: { slack: CHANNELS.callers } },
      callers: Object.fromEntries(
        CALLERS.map((name) => [
          name,
          { owner: CALLERS_OWNER, groups: ['programs'], channel: 'callers', token: this.tokenOf(name) },
        ]),
      ),
      people: Object.fromEntries(
        [...this.#groups].map(([id, groups]) => [
          id,
          { name: id, slack: accountOf(id), groups, manager: MANAGERS[id] },
        ]),
      ),
      reconciliation: { channel: 'ops', resolvers: ['ops'] },
      // Two people ask for everything, far faster than anyone types.
      requestLimit: '999999/h',
      targets: Object.fromEntries(
        [...this.addresses.targets].map(([name, { url, token }]) => [
          name,
          {
            adapter: 'http',
            baseUrl: url,
            // Credentials are the one setting in which the processes may differ.
            auth: { bearer: `${token}/\${DRILL_PROCESS:-none}` },
            timeout: `${TARGET_TIMEOUT_MS}ms`,
            notSent: [429],
          },
        ]),
      ),
      tools: Object.fromEntries(TOOLS.map((tool) => [tool.name, definitionOf(tool)])),
      plans: Object.fromEntries(
        TOOLS.flatMap((tool) =>
          Object.values(PLAN_STEPS).map((steps) => [planOf(tool, steps), planDefinitionOf(tool, steps)]),
        ),
      ),
      policy: [
        { name: 'staff-ask', tools: TOOLS.map(({ name }) => name), allow: ['staff', 'programs'] },
        ...TOOLS.map(({ name, approvals, byManager }) => ({
          name: `approve-${name}`,
          tools: [name],
          approval: byManager
            ? { people: 'requester.manager', otherwise: ['approvers'] }
            : { from: ['approvers'], count: approvals },
        })),
      ],
    };
    await writeFile(`${this.file}.new`, stringify(config, { aliasDuplicateObjects: false }));
    await rename(`${this.file}.new`, this.file);
  }
}
