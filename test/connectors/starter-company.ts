// A company that has added one connector as its starter file has it, with a fake in the vendor's place.
import { readFileSync } from 'node:fs';
import { describe, test } from '@jest/globals';
import { parse } from 'yaml';
import { conformanceChecks, connectorSystem, type Harness } from '../../src/devtools/conformance/index.ts';
import { account, type Company, openCompany } from '../support/company.ts';
import type { FakeVendor } from './fakes/fake-vendor.ts';

type Fake = Pick<FakeVendor<any>, 'effects' | 'nextWrite' | 'lag' | 'catchUp'> & { settings: any };

/** Lena and Noah are the approvers. Everybody but Vic has the address NAME@acme.example. */
export function openWithStarter(
  connector: string,
  fake: Pick<Fake, 'settings'>,
  change?: (config: any) => void,
) {
  const starter = parse(
    readFileSync(new URL(`../../connectors/${connector}/starter.yml`, import.meta.url), 'utf8'),
  );
  return openCompany({
    config(config) {
      Object.assign(config, starter, { targets: { [connector]: { connector, ...fake.settings } } });
      for (const [id, person] of Object.entries<any>(config.people)) {
        if (id !== 'vic') person.email = `${id}@acme.example`;
        if (person.groups.includes('sre')) person.groups.push('approvers');
      }
      change?.(config);
    },
  });
}

/** Noah asks, Lena approves, and the card comes to show the text. */
export async function carriedOut(company: Company, command: string, text = 'Completed') {
  const card = await company.asks('noah', `run ${command}`);
  await company.presses('lena', 'Approve', card);
  await company.shows(card, text);
  return card;
}

/** What Noah is finally told of a request that needs no approval: a read, a refusal, or one that is already done. */
export async function answerTo(company: Company, command: string) {
  const message = await company.asks('noah', `run ${command}`);
  await company.settles();
  return message.text;
}

/** Noah asks for the undo, and Lena approves it. Gives its card. */
export async function undone(company: Company, card: any) {
  await company.presses('noah', 'Undo', card);
  const undo = await company.slack.waitForCard('Approve');
  await company.presses('lena', 'Approve', undo);
  await company.shows(undo, 'Completed');
  return undo;
}

/** Opens a tool's form, and gives a function that types into one of its lists. */
export async function pickerOf(company: Company, tool: string) {
  for (const modal of company.slack.modals(account('noah'))) modal.open = false;
  await company.presses('noah', 'Fill in a form', await company.asks('noah', `form ${tool}`));
  const form = await company.slack.waitForModal(account('noah'));
  return (input: string, typed: string) => company.slack.search(form, input, typed);
}

/** Lets the clock run in steps, past any `verify.within`, until the card shows the text. */
export async function showsInTime(company: Company, card: any, text: string) {
  for (let minutes = 0; minutes < 10 && !card.text.includes(text); minutes += 1) {
    await company.settles();
    await company.passTime(60_000);
  }
  await company.shows(card, text);
}

export const MIA = {
  '@type': 'beneficiary',
  id: 'mia',
  name: 'Mia',
  email: 'mia@acme.example',
  groups: [],
  manager: null,
  attributes: {},
  active: true,
};

/** Takes one write through the conformance suite. `start` gives a fake in which the write is possible, and its input. */
export function describeConformance(
  connector: string,
  tool: string,
  start: () => Promise<{ fake: Fake; input: any }>,
  errorInsideSuccess?: Fake['nextWrite'],
  otherFaults: Partial<Harness<any>> = {},
) {
  const harness: Harness<any> = {
    async start() {
      const { fake, input } = await start();
      return {
        ...(await connectorSystem(connector, fake.settings, tool)),
        fake,
        input,
        effects: () => fake.effects,
      };
    },
    lostReply: ({ fake }) => (fake.nextWrite = 'lose the reply'),
    lostRequest: ({ fake }) => (fake.nextWrite = 'lose the request'),
    repeatedKey: { impossible: 'the vendor takes no key' },
    staleVersion: { impossible: 'the vendor promises no condition' },
    errorInsideSuccess: errorInsideSuccess
      ? ({ fake }) => (fake.nextWrite = errorInsideSuccess)
      : { impossible: 'the vendor reports errors by status' },
    lateVisibility: { hide: ({ fake }) => fake.lag(), reveal: ({ fake }) => fake.catchUp() },
    ...otherFaults,
  };
  describe(`conformance of ${tool}`, () => {
    for (const { name, run } of conformanceChecks(harness)) test(name, run);
  });
}
