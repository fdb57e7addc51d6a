// How a pipeline or a pod proves which caller it is: with a token from its platform, whose claims the config pins.
import { resolve } from 'node:path';
import { z } from 'zod';
import { httpUrl, isSafeAddress, text } from './fields.ts';

type Claims = Readonly<Record<string, string>>;

interface Provider {
  readonly issuer: string | undefined;
  /** Without it, strangers on the same platform would match. Names can be taken over, so it is an id. */
  readonly mustPin: string;
  /** Pinned unless the config pins the same claim. */
  readonly defaultPins: Readonly<Record<string, readonly string[]>>;
  /** Kept beside the pinned ones, for the card and the policy. */
  readonly kept: readonly string[];
  /** The claims that say who started the run, each with the attribute of a person that holds the same value. */
  readonly starterAttributes: Claims;
  readonly starterEmailClaim?: string;
}

const OIDC_PROVIDERS = {
  github: {
    issuer: 'https://token.actions.githubusercontent.com',
    mustPin: 'repository_id',
    // The events that only somebody with write access can cause. A fork or a comment can cause some of the others.
    defaultPins: { event_name: ['push', 'workflow_dispatch', 'schedule', 'release', 'merge_group'] },
    kept: ['repository', 'ref', 'sha', 'workflow_ref', 'environment', 'run_id', 'actor'],
    starterAttributes: { actor: 'github', actor_id: 'githubId' },
  },
  gitlab: {
    issuer: 'https://gitlab.com',
    mustPin: 'project_id',
    defaultPins: { ref_protected: ['true'] },
    kept: ['project_path', 'ref_path', 'sha', 'pipeline_source', 'environment', 'pipeline_id', 'user_login'],
    starterAttributes: { user_login: 'gitlab', user_id: 'gitlabId' },
    starterEmailClaim: 'user_email',
  },
  kubernetes: { issuer: undefined, mustPin: 'sub', defaultPins: {}, kept: [], starterAttributes: {} },
} satisfies Record<string, Provider>;

export interface CallerOidc extends Pick<Provider, 'kept' | 'starterAttributes' | 'starterEmailClaim'> {
  readonly issuer: string;
  readonly audience: string;
  /** The values that each claim may have. */
  readonly pins: Readonly<Record<string, readonly string[]>>;
  /** Where the signing keys are. Without it, the issuer's discovery document says. */
  readonly keys: { readonly url: string } | { readonly file: string } | undefined;
}

export const signInAddress = httpUrl.pipe(
  z.string().refine(isSafeAddress, 'Signing keys would cross the network unprotected. Use https.'),
);

const claimValue = z.union([text, z.int(), z.bigint(), z.boolean()]).transform(String);

export function callerOidc(folder: string): z.ZodType<CallerOidc> {
  return z
    .strictObject({
      provider: z.enum(['github', 'gitlab', 'kubernetes']),
      issuer: text.optional(),
      audience: text,
      claims: z.record(z.string(), z.union([claimValue, z.array(claimValue).min(1)])),
      keys: z.union([z.strictObject({ url: signInAddress }), z.strictObject({ file: text })]).optional(),
    })
    .transform(({ provider, issuer: given, audience, claims, keys }, context) => {
      const { issuer: usual, mustPin, defaultPins, ...reading }: Provider = OIDC_PROVIDERS[provider];
      const issuer = given ?? usual ?? '';
      const mistake = (key: string, message: string): void =>
        context.addIssue({ code: 'custom', path: [key], message });
      if (issuer === '')
        mistake(
          'issuer',
          'Give the cluster’s issuer, as in: kubectl get --raw /.well-known/openid-configuration',
        );
      else if (!keys && !isSafeAddress(issuer))
        mistake(
          'issuer',
          'Signing keys are fetched from the issuer, so it needs https. Or say where they are, with `keys`.',
        );
      if (claims[mustPin] === undefined)
        mistake('claims', `Anyone on that platform can get a token for your audience. Pin \`${mustPin}\`.`);
      const pins = Object.entries(claims).map(([claim, values]) => [claim, [values].flat()]);
      return {
        ...reading,
        issuer,
        audience,
        pins: { ...defaultPins, ...Object.fromEntries(pins) },
        keys: keys && ('file' in keys ? { file: resolve(folder, keys.file) } : keys),
      };
    });
}

/** The first pinned claim that does not have one of its values, if there is one. */
export function unmetPin({ pins }: CallerOidc, claims: Claims): string | undefined {
  const unmet = Object.entries(pins).find(
    ([claim, values]) => !values.some((value) => value === claims[claim]),
  );
  // For a merge request, GitLab's `project_id` names the source project, and `job_project_id` the one where the job runs.
  const runsElsewhere = claims.job_project_id !== undefined && claims.job_project_id !== claims.project_id;
  return unmet?.[0] ?? (runsElsewhere ? 'job_project_id' : undefined);
}
