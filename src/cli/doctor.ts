import { type Config, offeredBy } from '../config/config.ts';
import { closeTargets, readTenant } from '../config/load.ts';
import { inEnglish } from '../core/language/translate.ts';
import {
  type Diagnosis,
  type DoctorFinding,
  examine,
  fail,
  failures,
  ok,
  together,
  warn,
} from '../core/value/diagnosis.ts';
import { watchProxyFailures } from '../core/value/outbound.ts';
import { configuredProxies } from '../core/value/proxy-variables.ts';
import { visibleLine } from '../core/value/visible-text.ts';
import { counted } from '../messages/wording/values.ts';
import { chatFrontEndsOf, noChatPlatform } from '../runtime/built-in.ts';
import { SecretRemover } from '../tools/secret-remover.ts';
import type { NamedTarget } from '../tools/tool.ts';
import { readConfig } from './config.ts';
import { examineDatabase } from './doctor/database.ts';
import { redisDiagnosis } from './doctor/redis.ts';

const TRY = 'To be sure of its credentials, run "countersign try" with one of its tools.';

async function targetDiagnosis({ name, connection }: NamedTarget): Promise<Diagnosis> {
  const found = await connection.probe?.();
  if (found === undefined) return warn(`Its adapter has no check. ${TRY}`);
  if (found === 'admitted') return ok('It answers, and lets the bot in.');
  if (found === 'reached') return ok(`It answers. ${TRY}`);
  const cause = visibleLine(new SecretRemover(connection.secrets()).text(inEnglish(found.message)));
  return fail(`${cause.replace(/\.?$/, '.')} Check targets.${name} in the config.`);
}

/** Runs checks that connect to outside services, and puts what went wrong at the proxy before their findings. */
async function withProxyFindings(checks: () => Promise<DoctorFinding[]>): Promise<DoctorFinding[]> {
  const failures = new Set<string>();
  const stopWatching = watchProxyFailures((message) => failures.add(message));
  const findings = await checks().finally(stopWatching);
  const proxy = await examine('proxy', async () => {
    if (failures.size > 0) return [...failures].map(fail);
    const { http, https } = configuredProxies();
    const origins = [...new Set([https, http].flatMap((url) => url?.origin ?? []))];
    return origins.length === 0
      ? []
      : ok(`Chat, sign-in and the model go through ${origins.join(' and ')}, unless NO_PROXY names them.`);
  });
  return [...proxy, ...findings];
}

function examineIssuers({ callers, personalAgents }: Config): Promise<DoctorFinding[]>[] {
  const issuers = [
    ...[...callers].map(([key, { oidc }]) => [`caller ${key}`, oidc] as const),
    ['agents', personalAgents?.oauth] as const,
  ];
  return issuers.flatMap(([subject, trusted]) =>
    trusted
      ? examine(subject, async () => {
          const { fetchSigningKeys } = await import('../frontends/api/signed-tokens.ts');
          return fetchSigningKeys({ audiences: [], ...trusted }).then(
            () => ok(`The signing keys of ${trusted.issuer} can be read.`),
            (error: Error) =>
              fail(
                `The signing keys of ${trusted.issuer} cannot be read (${error.message}). Check its \`issuer\`.`,
              ),
          );
        })
      : [],
  );
}

/** An SDK is loaded only if the config uses it. */
async function examineServices(config: Config): Promise<DoctorFinding[]> {
  const { model, targets } = config;
  return together([
    ...chatFrontEndsOf(config).map(({ frontEnd, settings }) => frontEnd.examine(settings, config)),
    ...examineIssuers(config),
    examine('model', async () =>
      model
        ? (await import('./doctor/model.ts')).modelDiagnoses(model, offeredBy(config))
        : ok('There is none, so people type commands.'),
    ),
    ...[...targets.values()].map((target) => examine(`target ${target.name}`, () => targetDiagnosis(target))),
  ]).finally(() => closeTargets(config));
}

function print(findings: readonly DoctorFinding[]): void {
  const width = Math.max(...findings.map(({ subject }) => subject.length));
  for (const { verdict, subject, text } of findings) {
    const lead = `${verdict.padEnd(4)}  ${subject.padEnd(width)}  `;
    console.log(lead + text.trim().replaceAll(/\n(?=.)/g, `\n${' '.repeat(lead.length)}`));
  }
}

/** Tries everything that the bot depends on, and says how to mend what fails. It writes and posts nothing. */
export async function doctor(file: string): Promise<void> {
  let config: Config | undefined;
  const read = await examine('config', async () => {
    config = await readConfig(file);
    return config.platforms.size > 0
      ? ok(`${file} has ${counted(config.tools.size, 'tool')}.`)
      : fail(`Nobody could reach the bot. ${noChatPlatform(file)}`);
  });
  const tenant = config?.tenant ?? (await readTenant(file, process.env).catch(() => undefined));
  const findings = await together([
    read,
    examineDatabase(process.env, tenant),
    examine('redis', () => redisDiagnosis(process.env)),
    withProxyFindings(async () => (config ? examineServices(config) : [])),
  ]);
  print(findings);
  const failed = failures(findings);
  const rest = config ? '' : ' Chat, the model and the targets are checked once the config loads.';
  console.log(failed === 0 ? '\nNothing failed.' : `\n${counted(failed, 'check')} failed.${rest}`);
  if (failed > 0) process.exitCode = 1;
}
