import { valueOrError } from '../../core/expression/error.ts';
import { compileCondition } from '../../core/expression/expression.ts';
import { inEnglish } from '../../core/language/translate.ts';
import type { ConfigPath } from '../../core/value/config-path.ts';
import type { JsonObject } from '../../core/value/json.ts';
import type { Target } from '../../tools/adapter.ts';
import { TargetCallGuard } from '../../tools/target-call-guard.ts';

/** Compiles the reads with which a connector proves its credentials. The first that fails gives the fault. */
export function compileDoctorReads(
  reads: readonly JsonObject[],
  target: Target,
  configPath: ConfigPath,
): NonNullable<Target['probe']> {
  const callGuard = new TargetCallGuard(target, []);
  const compiled = reads.map(({ read = null, that = 'true', otherwise = '' }, index) => ({
    reader: target.reader(read, { configPath: configPath.at(index, 'read'), vocabulary: { names: [] } }),
    condition: compileCondition(that as string, { names: ['current'] }, configPath.at(index, 'that')),
    fix: otherwise as string,
  }));
  return async () => {
    const scope = { input: {} };
    for (const { reader, condition, fix } of compiled) {
      const outcome = await callGuard.read(() => reader.read(scope), scope);
      if (outcome.kind === 'failed') {
        const { fault, passing } = outcome;
        // A target that is down or busy has said nothing about the credentials.
        return passing
          ? fault
          : { ...fault, message: `${inEnglish(fault.message).replace(/\.?$/, '.')} ${fix}` };
      }
      if (valueOrError(() => condition.evaluate({ ...scope, current: outcome.value })) !== true)
        return { code: 'unexpected_reply', message: fix };
    }
    return 'admitted';
  };
}
