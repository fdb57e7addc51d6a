import { ok } from 'node:assert/strict';
import * as cases from './cases.ts';
import { type Harness, type Impossible, isImpossible, type System } from './harness.ts';
import { TrialWrite } from './trial.ts';

export { connectorSystem } from './connector-system.ts';
export type { Harness, Impossible, System } from './harness.ts';

export interface Check {
  /** For an impossible case it includes the reason. */
  readonly name: string;
  /** Rejects with an AssertionError that says what the adapter got wrong. */
  readonly run: () => Promise<void>;
}

/** What every adapter must do, as a list for any test runner: `for (const { name, run } of …) test(name, run)`. */
export function conformanceChecks<Own extends System>(harness: Harness<Own>): Check[] {
  type Steps = (trial: TrialWrite, system: Own) => Promise<void>;

  const check = (name: string, steps: Steps): Check => ({
    name,
    async run() {
      const system = await harness.start();
      try {
        await TrialWrite.run(system, (trial) => steps(trial, system));
      } finally {
        await system.stop?.();
      }
    },
  });

  /** `promises` tells whether the tool itself claims the very thing that the harness calls impossible. */
  function checkOf<Means>(
    name: string,
    means: Means | Impossible,
    stepsOf: (means: Means) => Steps,
    promises?: (trial: TrialWrite) => boolean,
  ): Check {
    if (!means || (isImpossible(means) && !means.impossible.trim())) {
      throw new TypeError(`The harness has no way to cause "${name}". Give one, or { impossible: REASON }.`);
    }
    if (!isImpossible(means)) return check(name, stepsOf(means));
    return check(`${name} cannot happen: ${means.impossible}`, async (trial) =>
      ok(!promises?.(trial), `The tool promises to withstand a ${name}, so the harness must cause one.`),
    );
  }

  const caused =
    (steps: Steps) =>
    (cause: (system: Own) => unknown): Steps =>
    async (trial, system) => {
      await cause(system);
      await steps(trial, system);
    };

  return [
    check('plain write', cases.plainWrite),
    checkOf('lost reply', harness.lostReply, caused(cases.lostReply)),
    checkOf('lost request', harness.lostRequest, caused(cases.lostRequest)),
    checkOf(
      'repeated key',
      harness.repeatedKey,
      () => cases.repeatedKey,
      ({ tool }) => tool.keyWindowMs !== undefined,
    ),
    checkOf(
      'stale version',
      harness.staleVersion,
      caused(cases.staleVersion),
      ({ tool }) => tool.condition !== 'none',
    ),
    checkOf('error inside success', harness.errorInsideSuccess, caused(cases.errorInsideSuccess)),
    checkOf('late visibility', harness.lateVisibility, (late) => async (trial, system) => {
      await late.hide(system);
      await cases.lateVisibility(trial, system, () => late.reveal(system));
    }),
  ];
}
