import { stringify } from 'yaml';
import { configOf } from './config.ts';
import type { Evidence } from './evidence.ts';
import type { Story } from './story.ts';

/** A story's config and steps, and then all that happened in order, for whoever has to explain a failure. */
export function transcript({ setup, start, steps }: Story, evidence: Evidence) {
  const { shown, presses, ledger, outside, setups, answers } = evidence;
  const events = [
    ...shown.flatMap(({ channel, only, versions }, on) =>
      versions.map((version) => ({
        ...version,
        line: `message ${on} for ${only ?? channel}: ${version.text.replaceAll('\n', '\n      ')}`,
      })),
    ),
    ...presses.map((press) => ({
      ...press,
      line: `${press.who} presses ${press.label} on message ${press.on}`,
    })),
    ...answers.map((answer) => ({ ...answer, line: `the caller of ${answer.note} is told ${answer.text}` })),
    ...ledger.map(({ at, order, ...sending }) => ({
      at,
      order,
      line: `the target receives ${JSON.stringify(sending)}`,
    })),
    ...outside.map((change) => ({
      ...change,
      line: `somebody changes the ${change.field} of ${change.record}`,
    })),
    ...setups.slice(1).map((reload) => ({ ...reload, line: 'the config is reloaded' })),
  ].toSorted((a, b) => a.order - b.order);
  return [
    stringify(configOf(setup), { aliasDuplicateObjects: false, collectionStyle: 'flow', lineWidth: 160 }),
    ...[start, ...steps].map((step) => JSON.stringify(step)),
    ...events.map(({ order, at, line }) => `#${order} ${new Date(at).toISOString().slice(8, -1)} ${line}`),
  ].join('\n');
}
