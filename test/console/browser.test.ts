import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { type Browser, chromium, type Page } from 'playwright-core';
import { MINUTE } from '../../src/core/value/duration.ts';
import { freePortFrom } from '../../src/devtools/demo/loopback.ts';
import { apiAt, OFF } from '../support/callers.ts';
import { afterTest, DEACTIVATE, idOf, NEW_SUPPLIER, REMIND } from '../support/company.ts';
import { describeWithProgram } from '../support/program.ts';
import { until } from '../support/until.ts';
import { buttonOf, caseOf, emailOf, openSite } from './site.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const SIZES = { desktop: { width: 1360, height: 900 }, phone: { width: 360, height: 740 } };
/** A folder for a picture of every screen that is checked. */
const { SCREENSHOTS } = process.env;

describeWithProgram('chromium', 'the console in a browser', (executablePath) => {
  let browser: Browser;
  beforeAll(async () => void (browser = await chromium.launch({ executablePath })));
  afterAll(() => browser?.close());

  /** The built command, since only that has the page's scripts. The port is below those that the system hands out. */
  async function open(change?: (config: any) => void) {
    const port = await freePortFrom(20_000 + (process.pid % 10_000));
    const origin = `http://localhost:${port}`;
    const site = await openSite(change, origin);
    await site.stop();
    await site.configure((config) => (config.server.port = port));
    await site.spawn();

    const page = await browser.newPage({ viewport: SIZES.desktop, baseURL: origin });
    const complaints: string[] = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (line) => /Content Security/i.test(line.text()) && complaints.push(line.text()));
    page.on('request', (request) => {
      if (![origin, site.provider.settings.issuer].includes(new URL(request.url()).origin))
        complaints.push(request.url());
    });
    afterTest(async () => {
      await page.close();
      expect(complaints).toEqual([]);
    });
    return { site, page };
  }

  const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

  async function logIn(page: Page, person: string) {
    await page.getByLabel('Email').fill(emailOf(person));
    await page.keyboard.press('Enter');
    await button(page, 'Sign out').waitFor();
  }

  async function tabTo(page: Page, name: string) {
    for (let presses = 0; presses < 30; presses++) {
      await page.keyboard.press('Tab');
      if ((await page.evaluate('document.activeElement.innerText.trim()')) === name) return;
    }
    throw new Error(`Tab never reached "${name}".`);
  }

  /** No finding by axe and no sideways scrolling, in light at a desk and in the dark on a phone. */
  async function expectUsable(page: Page, name: string) {
    await page.getByRole('heading', { level: 1 }).waitFor();
    await page.evaluate(AXE);
    for (const size of ['phone', 'desktop'] as const) {
      await page.setViewportSize(SIZES[size]);
      await page.emulateMedia({ colorScheme: size === 'phone' ? 'dark' : 'light' });
      const findings = await page.evaluate(`axe.run({ preload: false }).then(({ violations }) =>
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ' ' + html)))`);
      const overflow = await page.evaluate('document.documentElement.scrollWidth - innerWidth');
      if (SCREENSHOTS)
        await page.screenshot({ path: join(SCREENSHOTS, `${name}-${size}.png`), fullPage: true });
      expect({ name, size, findings, overflow }).toEqual({ name, size, findings: [], overflow: 0 });
    }
  }

  test('somebody makes a token for their agent, sees what it asked, and revokes it', async () => {
    const { site, page } = await open((config) => (config.personalAgents = { channel: 'approvals' }));
    await page.goto('/console/agents');
    await button(page, 'Sign in').click();
    await logIn(page, 'mia');
    await button(page, 'Make a token').click();
    await page.getByLabel('The agent’s name').fill('Claude Code');
    await button(page, 'Make the token').click();
    const agent = apiAt(site.url, await page.getByRole('textbox', { name: /^Token/ }).inputValue());
    await expectUsable(page, 'agent-token');
    await button(page, 'I have copied it').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await expectUsable(page, 'agents');

    const { id } = (await agent.ask({ ...OFF, reason: 'Nothing has used it since March.' })).body;
    await site.slack.waitForMessage(id, { channel: 'C0APPROVALS' });
    await page.goto(`/console/operations/${id}`);
    await expectUsable(page, 'agents-case');
    await page.goto('/console/agents');
    await button(page, 'Revoke').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
    await page.getByText('You have no token.').waitFor();
    expect((await agent.call('/tools')).status).toBe(401);
  });

  test('an approver follows the card’s link, signs in, enrols a passkey and approves with it', async () => {
    const { site, page } = await open((config) => (config.policy.at(-1).approval.stepUp = 'passkey'));
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('WebAuthn.enable');
    await devTools.send('WebAuthn.addVirtualAuthenticator', {
      options: {
        protocol: 'ctap2',
        transport: 'internal',
        hasResidentKey: true,
        hasUserVerification: true,
        isUserVerified: true,
      },
    });
    const [card, other] = [await site.asks('mia', NEW_SUPPLIER), await site.asks('mia', REMIND)];
    const link = /"url":"([^"]+)"/.exec(JSON.stringify(card.blocks))![1]!;
    const approve = () => button(page, 'Approve with your passkey').click();

    await page.goto(link);
    await expectUsable(page, 'sign-in');
    await button(page, 'Sign in').click();
    await logIn(page, 'lena');
    expect(page.url()).toBe(link);
    await approve();
    await page.getByRole('alert').getByText('no passkey yet').waitFor();

    await page.getByRole('link', { name: 'Passkeys' }).click();
    await button(page, 'Sign in again to add one').click();
    await logIn(page, 'lena');
    expect(site.provider.logins).toBe(2);
    await button(page, 'Add a passkey').click();
    await page.getByRole('alert').getByText('Your passkey is enrolled').waitFor();
    await site.slack.waitForMessage('Lena has enrolled a passkey', { channel: 'C0OPS' });
    await expectUsable(page, 'passkeys');

    await page.goto(link);
    const [{ hash }] = await site.sql(
      'select hash from countersign.actions where operation_id = $1',
      idOf(other),
    );
    await page.route(
      '**/presses',
      (route) => route.continue({ postData: { ...route.request().postDataJSON(), id: idOf(other), hash } }),
      { times: 1 },
    );
    await approve();
    await page.getByRole('alert').getByText('was not made for this change').waitFor();
    expect(await site.sql('select from countersign.approvals')).toEqual([]);

    const [pressed] = await Promise.all([page.waitForRequest('**/presses'), approve()]);
    await page.getByRole('status').getByText('Completed').waitFor();
    await site.shows(card, 'with a passkey');
    const lena = await site.signedIn('lena');
    await lena.posts('challenges', pressed.postDataJSON());
    expect((await lena.posts('presses', pressed.postDataJSON())).text).toContain('was used before');
    expect([await site.stateOf(other), (await site.sql('select from countersign.attempts')).length]).toEqual([
      'AWAITING_APPROVAL',
      1,
    ]);

    await button(page, 'Sign out').click();
    await button(page, 'Sign in').waitFor();
  }, 120_000);

  test('the inbox goes on filling past 80 decided cards, and no card moves', async () => {
    const { site, page } = await open();
    const count = 85;
    for (let number = 0; number < count; number++)
      await site.says('mia', `run create_supplier name=S${number} taxId=DE${number}`);
    await until(
      'all wait',
      async () => (await site.states()).filter((state) => state === 'AWAITING_APPROVAL').length === count,
    );
    const lena = await site.signedIn('lena');
    const waiting = (await site.sql('select id from countersign.operations order by id')).map(({ id }) => id);
    const listed = () => page.locator('.listed').evaluateAll((cards) => cards.map(({ id }) => id));

    await page.goto('/console');
    await button(page, 'Sign in').click();
    await logIn(page, 'lena');
    await page.getByRole('link', { name: 'Next page' }).click();
    await page.waitForURL(/after=/);
    expect(await listed()).toEqual(waiting.slice(20, 40));

    await page.goto('/console');
    for (const shown of [20, 40, 60, 80]) {
      expect(await listed()).toEqual(waiting.slice(0, shown));
      const last = page.locator('.listed').last();
      for (const card of (await lena.opens('')).cards.slice(0, -1))
        await lena.presses(buttonOf(card, 'Reject'));
      await last.getByRole('button', { name: 'Approve' }).click();
      await page.locator(`#${waiting[Math.min(shown + 20, count) - 1]}`).waitFor();
    }
    expect(await listed()).toEqual(waiting);
    await page.locator('.listed').first().scrollIntoViewIfNeeded();
    await page.locator('.listed').first().getByRole('status').getByText('Rejected').waitFor();
  }, 180_000);

  test('every screen passes axe and fits a phone, and decisions work by keyboard', async () => {
    const { site, page } = await open((config) => {
      config.people.lena.groups.push('ops');
      config.freezes = [
        { name: 'year-end', from: '2099-12-20', until: '2099-12-31', message: 'The books are being closed.' },
      ];
    });
    const rule = await site.knows();
    site.mailer.writes.next({ kind: 'drop-reply' });
    await site.approved(REMIND);
    await site.slack.waitForCard('It was applied');
    const markup = `<img/src=x>${'x'.repeat(80)}`;
    const [first] = [
      await site.asks('mia', DEACTIVATE),
      await site.asks('ben', `run create_supplier name=${markup} taxId=DE1`),
    ];
    await site.passTime(2 * MINUTE);

    await page.goto('/console');
    await tabTo(page, 'Sign in');
    await page.keyboard.press('Enter');
    await logIn(page, 'lena');
    await expectUsable(page, 'inbox');
    await tabTo(page, 'Approve');
    await page.keyboard.press('Enter');
    await page.getByRole('article').first().getByRole('status').getByText('Completed').waitFor();
    await tabTo(page, 'Reject');
    await page.keyboard.press('Enter');
    await page.getByRole('dialog').waitFor();
    await expectUsable(page, 'form');
    await page.keyboard.type('Not a company.');
    await tabTo(page, 'Send');
    await page.keyboard.press('Enter');
    await page.getByRole('article', { name: markup }).getByText('Not a company.').waitFor();

    await page.goto('/console/holds');
    await button(page, 'Stop changes…').click();
    await page.getByLabel('What to stop').selectOption('Changes in erp');
    await button(page, 'Stop').click();
    await button(page, 'Resume').waitFor();
    await expectUsable(page, 'holds');
    await button(page, 'Resume').click();
    await page.getByText('Nothing is stopped.').waitFor();

    await until(
      'the figures are in',
      async () => (await site.sql('select from countersign.uncounted')).length === 0,
    );
    const screens = {
      empty: '',
      case: caseOf(first!),
      reconciliation: '/reconciliation',
      overview: '/overview',
      rules: '/rules',
      rule: `/rules/${rule}`,
      missing: '/nothing',
      search: '/search',
    };
    for (const [name, path] of Object.entries(screens)) {
      await page.goto(`/console${path}`);
      await expectUsable(page, name);
    }
    await page.getByLabel('Asked or decided by').fill('ben');
    await page.keyboard.press('Enter');
    await page.waitForURL('**/search?person=ben');
    expect(await page.getByRole('row').allInnerTexts()).toEqual([
      expect.anything(),
      expect.stringContaining(markup),
    ]);

    await page.goto('/console/overview');
    expect(await page.getByRole('region', { name: 'Tool error rate' }).innerText()).toMatch(
      /50%\s+1 of 2 attempts/,
    );
  }, 180_000);
});
