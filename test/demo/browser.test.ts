import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import { DAY } from '../../src/core/value/duration.ts';
import { pathFolders } from '../../src/runtime/embedded-postgres/install.ts';
import { calls, FakeModel, proposes } from '../support/model.ts';
import { describeWithProgram } from '../support/program.ts';
import { RunningDemo } from './running-demo.ts';

describeWithProgram('chromium', 'the demo in a browser', (executablePath) => {
  const demo = new RunningDemo();
  let browser: Browser;
  let page: Page;
  let complaints: string[];

  beforeAll(async () => {
    [browser] = await Promise.all([chromium.launch({ executablePath }), demo.start()]);
  });
  afterAll(() => Promise.all([browser?.close(), demo.remove()]));

  beforeEach(async () => {
    page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
    complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (line) => /Content Security/i.test(line.text()) && complaints.push(line.text()));
    await page.goto(demo.url);
  });
  afterEach(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });

  const button = (within: Page | Locator, name: string | RegExp) => within.getByRole('button', { name });
  const actAs = (name) => button(page.getByRole('navigation', { name: 'Act as' }), name).click();
  const visit = (name) => button(page.getByRole('navigation', { name: 'Channels' }), name).click();
  const system = (name) => page.getByRole('region', { name });
  const card = (title) => page.getByRole('article', { name: title }).last();
  const reaches = (which: Locator, status) => which.getByRole('status').getByText(status).waitFor();

  /** Returns a function that gives the writes which a system has had since now. */
  async function countWrites(name) {
    const totals = async () =>
      (await system(name).getByText('Writes:').innerText()).match(/\d+/g)!.map(Number);
    const before = await totals();
    return async () => {
      const [sent, applied] = (await totals()).map((total, index) => total - before[index]!);
      return { sent, applied };
    };
  }

  async function otherStatus(id) {
    const row = await system('Inventory').getByRole('row', { name: id }).innerText();
    return row.includes('inactive') ? 'active' : 'inactive';
  }

  async function ask(text) {
    await page.getByRole('textbox', { name: 'Ask Countersign' }).fill(text);
    await page.keyboard.press('Enter');
  }

  async function askExample(label) {
    await button(page.getByRole('group', { name: 'Examples' }), label).click();
    await page.keyboard.press('Enter');
  }

  test('a supplier is onboarded through its checklist', async () => {
    await askExample('Onboard a supplier');
    const plan = card('Onboard Fjordlys');
    await reaches(plan, 'Waiting for approval');
    await actAs('Inês');
    await button(plan, 'Approve').click();
    await reaches(plan, 'Waiting for details');
    await actAs('Ada');
    await button(plan, 'Give the details').click();
    await page.getByRole('textbox', { name: 'Iban' }).fill('NO93 8601 1117 947');
    await button(page.getByRole('dialog'), 'Send').click();
    await reaches(plan, 'Waiting for a step’s approval');
    await visit('approvals');
    for (const approver of ['Inês', 'Tomi']) {
      await Promise.all([page.waitForResponse(/chat\/events/), actAs(approver)]);
      await button(card('bank details'), 'Review and approve').click();
      await page.getByRole('dialog').getByText('NO9386011117947').first().waitFor();
      await button(page.getByRole('dialog'), 'Approve').click();
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    }
    await visit('requests');
    await reaches(plan, 'Completed');
    expect(await page.locator('body').innerText()).not.toContain('86011117947');
  });

  test('a record, a person and a time are picked, the manager approves, and it waits for its time', async () => {
    const shoot = (name: string) =>
      process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    const writes = await countWrites('Inventory');
    await askExample('Pick from a form');
    await button(page.locator('.thread', { hasText: 'form hand_over' }), 'Fill in a form').click();
    const form = page.getByRole('dialog');
    await form.getByRole('option', { name: 'Payments database' }).waitFor();
    await form.getByRole('searchbox').fill('stag');
    await form.getByRole('option', { name: 'Payments database' }).waitFor({ state: 'detached' });
    await page.keyboard.press('Enter');
    await form.getByRole('combobox').selectOption('Jonas Keller');
    await form.getByLabel('When').fill(`${new Date(Date.now() + 3 * DAY).toISOString().slice(0, 10)}T17:00`);
    await shoot('pickers');
    await button(form, 'Ask for approval').click();

    const handover = card('Hand Staging cluster over to Jonas Keller');
    await reaches(handover, 'Waiting for approval');
    expect(await handover.innerText()).toMatch(/Ravi Menon[^]*17:00/);
    await shoot('manager');
    await actAs('Ravi');
    await button(handover, 'Approve').click();
    await reaches(handover, 'Scheduled');
    await shoot('scheduled');
    expect(await writes()).toEqual({ sent: 0, applied: 0 });
    await actAs('Ada');
    await button(handover, 'Cancel').click();
    await reaches(handover, 'Cancelled');
  });

  test('a form makes a request, and an approver gets its card from their list, in private', async () => {
    const direct = button(page.getByRole('navigation', { name: 'Direct messages' }), 'Countersign');
    await ask('form create_supplier');
    await button(page.locator('.thread', { hasText: 'form create_supplier' }), 'Fill in a form').click();
    await page.getByLabel('Name').fill('Formwerk');
    await page.getByLabel('Tax id').fill('DE555666777');
    await button(page, 'Ask for approval').click();
    await reaches(card('Formwerk'), 'Waiting for approval');

    await direct.click();
    await ask('my requests');
    await card('My requests').getByText('Formwerk').waitFor();
    await Promise.all([page.waitForResponse(/chat\/events/), actAs('Inês')]);
    await card('My requests').waitFor({ state: 'detached' });
    await ask('waiting for me');
    await button(card('Waiting for me'), 'Show the card').last().click();
    await card('Formwerk').waitFor();
    await button(card('Formwerk'), 'Approve').click();
    await reaches(card('Formwerk'), 'Completed');
  });

  async function loseNext(what: 'request' | 'reply', name) {
    const toggle = system(name).getByRole('switch', { name: `Lose the next ${what}` });
    await Promise.all([page.waitForResponse(/lose-next/), toggle.click()]);
  }

  async function approve(which: Locator, approver) {
    await actAs(approver);
    await button(which, 'Approve').click();
  }

  test('the console opens as the same person, switches people as the chat does, and leads back', async () => {
    await actAs('Tomi');
    await page.getByRole('link', { name: 'Open the console' }).click();
    await page.getByRole('link', { name: 'Overview' }).click();
    await page.getByRole('heading', { name: 'Tool error rate' }).waitFor();
    await actAs('Ada');
    await page.getByRole('heading', { name: 'Not for your role' }).waitFor();
    await page.getByRole('link', { name: 'Back to the chat' }).click();
    await page.getByRole('textbox', { name: 'Ask Countersign' }).waitFor();
    expect(await page.locator('.people [aria-current=true]').innerText()).toContain('Ada');
  });

  test('a request is refused to its requester and a bystander, then approved and written once', async () => {
    await page.getByText('No model is set').waitFor();
    const writes = await countWrites('Inventory');
    await askExample('Deactivate a server');
    const request = card('Reporting server');
    expect(await request.locator('del').innerText()).toBe('active');

    for (const person of ['Ada', 'Inês']) {
      await approve(request, person);
      await page.getByText('Only you can see this').waitFor();
    }
    await actAs('Ravi');
    expect(await page.getByText('Only you can see this').count()).toBe(0);
    expect(await writes()).toEqual({ sent: 0, applied: 0 });

    await approve(request, 'Ravi');
    await reaches(request, 'Completed');
    expect(await writes()).toEqual({ sent: 1, applied: 1 });
    expect(await system('Inventory').getByRole('row', { name: 'res_184' }).innerText()).toContain('inactive');
  });

  test('a critical change needs two people in #approvals, and a lost reply is resent harmlessly', async () => {
    const writes = await countWrites('Inventory');
    await loseNext('reply', 'Inventory');
    await askExample('Stop a critical database');
    await visit('approvals');
    const request = card('Payments database');
    await approve(request, 'Ravi');
    await request.getByText('Ravi Menon').first().waitFor();
    await approve(request, 'Jonas');
    await reaches(request, 'Completed');
    expect(await writes()).toEqual({ sent: 2, applied: 1 });
  });

  test('a reply lost by the ERP ends in one supplier', async () => {
    const writes = await countWrites('ERP');
    await loseNext('reply', 'ERP');
    await askExample('Add a supplier');
    await approve(card('Nordholz'), 'Inês');
    await reaches(card('Nordholz'), 'Completed');
    expect((await system('ERP').getByRole('listitem').allInnerTexts()).join('\n')).toMatch(
      /POST \/suppliers\s+reply lost\nGET \/suppliers\?externalRef=op_/,
    );
    expect(await writes()).toEqual({ sent: 1, applied: 1 });
    expect(await system('ERP').getByRole('switch', { checked: true }).count()).toBe(0);
  });

  test('a reply lost by the mailer goes to ops, who settle it', async () => {
    const writes = await countWrites('Mailer');
    await loseNext('reply', 'Mailer');
    await askExample('Send a reminder');
    await approve(card('INV-2041'), 'Inês');
    await reaches(card('INV-2041'), /unknown/i);

    await actAs('Tomi');
    await visit('ops');
    await button(page, /was applied/i).waitFor();
    expect(await page.getByRole('article').getByRole('button').count()).toBe(3);
    await button(page, /was applied/i).click();
    await page.getByRole('dialog').getByRole('textbox').first().fill('It is in the outbox.');
    await page.getByRole('dialog').locator('button.primary').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    await visit('requests');
    await reaches(card('INV-2041'), 'Completed');
    expect(await writes()).toEqual({ sent: 1, applied: 1 });
  });

  test('a lost request is sent again under its key, or once the ERP has been searched for long enough', async () => {
    const [inventory, erp] = [await countWrites('Inventory'), await countWrites('ERP')];
    await loseNext('request', 'ERP');
    await ask('run create_supplier name=Lindgren taxId=SE123123123');
    await approve(card('Lindgren'), 'Inês');
    await reaches(card('Lindgren'), /unknown/i);
    expect(await erp()).toEqual({ sent: 1, applied: 0 });

    await loseNext('request', 'Inventory');
    await loseNext('reply', 'Inventory');
    const status = await otherStatus('res_184');
    await ask(`run set_resource_status id=res_184 status=${status} reason=Back`);
    await approve(card(`Reporting server ${status}`), 'Ravi');
    await reaches(card(`Reporting server ${status}`), 'Completed');
    expect(await inventory()).toEqual({ sent: 3, applied: 1 });

    await reaches(card('Lindgren'), 'Completed');
    expect(await erp()).toEqual({ sent: 2, applied: 1 });
    await system('ERP').getByText('request lost').waitFor();
  }, 90_000);

  test('finance asks for a supplier, learns its id in chat, and an old Undo spares the next supplier', async () => {
    async function added(name, taxId) {
      await actAs('Inês');
      await ask(`run create_supplier name=${name} taxId=${taxId}`);
      await approve(card(`Add ${name}`), 'Mara');
      await reaches(card(`Add ${name}`), 'Completed');
      return /New id in erp\s+(sup_\d+)/.exec(await card(`Add ${name}`).innerText())![1];
    }
    const id = await added('Oakline', 'GB111222333');
    await ask('run find_supplier name=oakl');
    await page.getByRole('log').getByText(`Id: ${id}`).waitFor();
    await ask(`run remove_supplier id=${id}`);
    await approve(card('Remove'), 'Inês');
    await reaches(card('Remove'), 'Completed');

    expect(await added('Pinecroft', 'GB444555666')).not.toBe(id);
    const writes = await countWrites('ERP');
    await actAs('Inês');
    await button(card('Add Oakline'), 'Undo').click();
    await page
      .locator('.thread', { has: card('Add Oakline') })
      .getByText(/no such record/i)
      .first()
      .waitFor();
    expect(await writes()).toEqual({ sent: 0, applied: 0 });
  });

  test('the passkey link opens as the person who follows it, who adds a passkey and approves', async () => {
    await askExample('Add a US supplier');
    await actAs('Mara');
    const [tab] = await Promise.all([page.waitForEvent('popup'), card('Redwood').getByRole('link').click()]);
    await button(tab, 'Approve with your passkey').waitFor();
    expect(await tab.locator('.people [aria-current=true]').innerText()).toContain('Mara');

    const devTools = await tab.context().newCDPSession(tab);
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
    await tab.getByRole('link', { name: 'Passkeys' }).click();
    await button(tab, 'Add a passkey').click();
    expect(await tab.getByRole('alert').innerText()).toBe('Your passkey is enrolled.');
    await tab.getByRole('link', { name: 'Inbox' }).click();
    await button(tab, 'Approve with your passkey').click();
    await reaches(card('Redwood'), 'Completed');
    expect(await card('Redwood').innerText()).toMatch(/Mara Novak, .*with a passkey/);
  });

  test('an address that names nobody opens as the first person, and the auditor sees every case', async () => {
    await page.goto(`${demo.url}/?as=nobody`);
    expect(await page.locator('.people [aria-current=true]').innerText()).toContain('Ada');
    await actAs('Vera');
    await page.getByRole('link', { name: 'Open the console' }).click();
    await page.getByRole('link', { name: 'Overview' }).waitFor();
  });

  test('a draft stays with its person and its place', async () => {
    const box = page.getByRole('textbox', { name: 'Ask Countersign' });
    const reply = page.getByRole('textbox', { name: 'Reply in this thread' }).last();
    await ask('status');
    await page.locator('.thread').last().getByText('status', { exact: true }).waitFor();
    await box.fill('for the channel');
    await reply.fill('for the thread');
    await page
      .locator('main > footer input')
      .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.of() });
    const drafts = async () => [
      await box.inputValue(),
      await reply.inputValue(),
      await button(page, 'Remove a.txt').count(),
    ];

    await actAs('Ravi');
    expect(await drafts()).toEqual(['', '', 0]);
    await actAs('Ada');
    await visit('ops');
    expect(await box.inputValue()).toBe('');
    await visit('requests');
    expect(await drafts()).toEqual(['for the channel', 'for the thread', 1]);
  });

  test('only one’s own post moves a reader who has scrolled up', async () => {
    const log = page.getByRole('log');
    const top = () => log.evaluate((list) => list.scrollTop);
    await ask('help');
    await page.locator('.thread').last().getByText('find_supplier').waitFor();
    await page.setViewportSize({ width: 1360, height: 500 });
    await log.evaluate((list) => list.scrollTo(0, 10));
    const text = 'run create_supplier name=Elsewhere taxId=FI123456789';
    await page.request.post(`${demo.url}/chat/messages?as=ravi`, {
      data: { id: crypto.randomUUID(), channel: 'requests', text },
    });
    await card('Elsewhere').waitFor();
    expect(await top()).toBe(10);

    await ask('run get_resource id=res_300');
    await page.locator('.thread').last().getByText('Contract archive').waitFor();
    expect(await log.evaluate((list) => list.scrollHeight - list.scrollTop - list.clientHeight)).toBeLessThan(
      2,
    );
  });

  test('a private reply shows once, and only to whoever pressed, even if it comes late', async () => {
    await ask(`run set_resource_status id=res_200 status=${await otherStatus('res_200')} reason=Test`);
    await visit('approvals');
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    await page.route('**/chat/presses*', (route) => released.then(() => route.continue()));
    await approve(card('Payments database').filter({ hasText: 'Waiting for approval' }), 'Inês');
    await actAs('Ravi');
    const answered = page.waitForEvent('requestfinished', (request) => request.url().includes('presses'));
    release();
    await answered;
    const replies = page.getByText('Only you can see this');
    expect(await replies.count()).toBe(0);
    await actAs('Inês');
    await replies.first().waitFor();
    expect(await replies.count()).toBe(1);
  });

  test('the cancel example withdraws the latest request, though a look-up came after it', async () => {
    await ask('run create_supplier name=Aldergrove taxId=IE333333333');
    await button(card('Aldergrove'), 'Approve').waitFor();
    await askExample('Look up a resource');
    await page.locator('.thread').last().getByText('Staging cluster').waitFor();
    await askExample('cancel');
    await reaches(card('Aldergrove'), 'Cancelled');
  });

  test('markup stays text, and a long word stays on a phone screen', async () => {
    await page.setViewportSize({ width: 375, height: 740 });
    const name = `<img src=x onerror=alert(1)><b>${'W'.repeat(60)}</b>`;
    await ask(`run create_supplier name="${name}" taxId=DE555555555`);
    const request = card('onerror');
    expect(await request.locator('ins').first().textContent()).toBe(name);
    expect(await request.locator('img, b').count()).toBe(0);
    const box = await request.boundingBox();
    expect(box!.x + box!.width).toBeLessThanOrEqual(375);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
  });

  test.each([
    ['SIGINT', 0, 'Birkholm', 'DK111111111'],
    ['SIGKILL', null, 'Castell', 'ES222222222'],
  ] as const)('a card from before %s can still be approved', async (signal, exitCode, name, taxId) => {
    await ask(`run create_supplier name=${name} taxId=${taxId}`);
    await button(card(name), 'Approve').waitFor();
    const suppliers = await system('ERP').getByRole('cell').allInnerTexts();

    expect(await demo.stop(signal)).toBe(exitCode);
    await page.getByText('Not connected').waitFor();
    await demo.start({ PORT: demo.port });
    await page.getByText('Not connected').waitFor({ state: 'detached' });

    await approve(card(name), 'Inês');
    await reaches(card(name), 'Completed');
    const added = [expect.stringMatching(/^sup_/), name, taxId, ''];
    expect(await system('ERP').getByRole('cell').allInnerTexts()).toEqual([...suppliers, ...added]);
  });

  test('the offer of a small model names a missing program, and can be tried again', async () => {
    const bare = new RunningDemo();
    const folders = pathFolders().filter((folder) => !existsSync(join(folder, 'micromamba')));
    try {
      await bare.start({ PATH: folders.join(delimiter) });
      await page.goto(bare.url);
      await button(page, 'Run a small model here').click();
      await page.getByText('The model needs micromamba.').waitFor();
      expect(await button(page, 'Run a small model here').isVisible()).toBe(true);
    } finally {
      await bare.remove();
    }
  });

  test('with a model, it understands plain language', async () => {
    const model = await FakeModel.start();
    try {
      const change = { id: 'res_185', status: 'active', reason: 'Release rehearsal' };
      model.script(
        calls(['get_resource', { id: 'res_185' }]),
        proposes('The cluster is off now.', ['set_resource_status', change]),
      );
      await demo.stop();
      await demo.start({
        OPENAI_API_KEY: model.apiKey,
        OPENAI_BASE_URL: model.baseUrl,
        OPENAI_MODEL: 'scripted',
      });
      await page.goto(demo.url);
      await page.getByText('Write in plain language').waitFor();

      await ask('Bring res_185 up for the release rehearsal, please');
      await approve(card('Staging cluster'), 'Jonas');
      await reaches(card('Staging cluster'), 'Completed');
      expect(model.requests[0]).toMatchObject({
        model: 'scripted',
        text: expect.stringContaining('rehearsal'),
      });
      expect(model.requests[1]?.results.join()).toContain('Staging cluster');
      expect(JSON.stringify(model.requests)).not.toContain('access code');
    } finally {
      await model.stop();
    }
  });

  test('an MCP client that is given the printed line asks, and its card is approved on the page', async () => {
    const writes = await countWrites('Inventory');
    const { url, headers } = demo.mcp;
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
    const call = async (name, given): Promise<any> =>
      (await client.callTool({ name, arguments: given })).structuredContent;
    try {
      const status = await otherStatus('res_185');
      const { id } = await call('set_resource_status', {
        id: 'res_185',
        status,
        reason: 'Release rehearsal',
      });
      const asked = card(`Make Staging cluster ${status}`);
      await reaches(asked, 'Waiting for approval');
      expect(await asked.innerText()).toContain('Office assistant');
      await actAs('Jonas');
      await button(asked, 'Approve').click();
      expect(await call('countersign_status', { id })).toMatchObject({ outcome: 'completed' });
      await reaches(asked, 'Completed');
      expect(await writes()).toEqual({ sent: 1, applied: 1 });
    } finally {
      await client.close();
    }
  });
});
