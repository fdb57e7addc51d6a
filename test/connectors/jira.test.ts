import { expect, test } from '@jest/globals';
import { account, idOf } from '../support/company.ts';
import { describeWithShared } from '../support/shared.ts';
import { differencesFrom } from './described.ts';
import { adf, FakeJira, jiraError, STATUSES } from './fakes/jira.ts';
import {
  answerTo,
  carriedOut,
  describeConformance,
  openWithStarter,
  pickerOf,
  showsInTime,
  undone,
} from './starter-company.ts';

const CREATE = 'jira_create_issue project=OPS summary="Renew the certificate"';
const COMMENT = 'jira_add_comment issue=OPS-1 text="Looking into it"';
const START = 'jira_transition_issue issue=OPS-1 status="in progress"';

async function startJira() {
  const fake = await new FakeJira().start();
  return {
    fake,
    issue: fake.addIssue('OPS', 'Disk is full'),
    ticket: fake.addIssue('HELP', 'Cannot sign in'),
  };
}

async function open() {
  const jira = await startJira();
  return { ...jira, company: await openWithStarter('jira', jira.fake) };
}

for (const [tool, input] of Object.entries({
  create_issue: { project: 'OPS', summary: 'Renew the certificate' },
  add_comment: { issue: 'HELP-2', text: 'Looking into it' },
  transition_issue: { issue: 'OPS-1', status: 'In Progress' },
}))
  describeConformance('jira', tool, async () => ({ ...(await startJira()), input }));

describeConformance('jira', 'delete_comment', async () => {
  const { fake, issue } = await startJira();
  return {
    fake,
    input: { issue: 'OPS-1', comment: fake.addComment(issue, adf('Sent by Countersign as op_1')).id },
  };
});

test('an issue is created with its text as text, and the card links to it', async () => {
  const { company, fake } = await open();
  const card = await carriedOut(
    company,
    `${CREATE} type=bug description="It ends on Friday.\n\n{code} [~admin]"`,
    'OPS-3 is created.',
  );
  expect(card.text).toContain('Create an issue in Operations: Renew the certificate');
  expect(JSON.stringify(card)).toContain('https://jira.acme.example/browse/OPS-3');
  const { issuetype, description, labels } = fake.state.issues[2].fields;
  expect([issuetype, labels]).toEqual([{ id: '10002' }, [`countersign-${idOf(card)}`]]);
  expect(description).toEqual(
    adf('It ends on Friday.\n\n{code} [~admin]\n\nRequested by noah@acme.example.'),
  );

  expect(await answerTo(company, `${CREATE} type=Subtask`)).toContain(
    'OPS has no such issue type. It has: Task, Bug.',
  );
  expect(await answerTo(company, CREATE.replace('OPS', 'NONE'))).toContain('No project could be found');
});

test('a text of 1,100 characters fits on a card, and an edit sends only the new text', async () => {
  const { company, issue } = await open();
  const text = Array.from({ length: 22 }, () => 'word '.repeat(10).trim()).join('\n');
  await carriedOut(company, `jira_add_comment issue=OPS-1 text="${text}"`);
  await carriedOut(company, `${CREATE} description="${text}"`);

  const card = await company.asks('noah', `run ${COMMENT}`);
  await company.presses('noah', 'Edit', card);
  await company.slack.submit(await company.slack.waitForModal(account('noah')), { text: 'Fixed' });
  const edited = await company.slack.waitForMessage((one) => one.text.includes('Comment: Fixed'));
  await company.presses('lena', 'Approve', edited);
  await company.shows(edited, 'Completed');
  expect(issue.comments.map(({ body }) => body.content[0].content[0].text)).toEqual([text, 'Fixed']);
});

test('after a lost reply, an empty search proves nothing: the issue is found later, and never made twice', async () => {
  const { company, fake } = await open();
  Object.assign(fake, { nextWrite: 'lose the reply', searchesAreEmpty: true });
  const card = await carriedOut(company, CREATE, 'Renew');
  await showsInTime(company, card, 'unknown');
  await company.passTime(3_600_000);
  await company.settles();
  // The project is not locked meanwhile.
  await carriedOut(company, 'jira_create_issue project=OPS summary=Another');

  fake.searchesAreEmpty = false;
  await company.passTime(3_600_000);
  await showsInTime(company, card, 'OPS-3 is created.');
  expect(fake.writes).toHaveLength(2);
});

test('a 429 is sent again only if it names its limit', async () => {
  const { company, fake, issue } = await open();
  fake.nextWrite = [429, undefined, { 'retry-after': '2', 'ratelimit-reason': 'jira-per-issue-on-write' }];
  await showsInTime(company, await carriedOut(company, COMMENT, 'OPS-1'), 'Completed');
  fake.nextWrite = [429];
  await showsInTime(company, await carriedOut(company, `${COMMENT} public=true`, 'OPS-1'), 'unknown');
  expect([fake.writes.length, issue.comments.length]).toEqual([3, 1]);
});

test('a comment whose reply is lost is found on a later page, and the undo deletes that one', async () => {
  const { company, fake, issue } = await open();
  fake.nextWrite = 'lose the reply';
  const card = await company.asks('noah', `run ${COMMENT}`);
  const addComment = fake.addComment.bind(fake);
  fake.addComment = (...given) => {
    const ours = addComment(...given);
    for (let count = 0; count < 60; count += 1) addComment(issue, adf(`What became of ${idOf(card)}?`));
    return ours;
  };
  await company.presses('lena', 'Approve', card);
  await showsInTime(company, card, 'The comment is on OPS-1.');
  const [ours, theirs] = issue.comments;
  expect(JSON.stringify(card)).toContain(`/browse/OPS-1?focusedCommentId=${ours.id}`);

  expect((await undone(company, card)).text).toContain('Looking into it');
  expect(issue.comments).not.toContain(ours);
  expect(await answerTo(company, `jira_delete_comment issue=OPS-1 comment=${theirs.id}`)).toContain(
    'did not write this comment',
  );
  expect(issue.comments).toHaveLength(60);
});

test('on a service desk, a comment is internal unless the card says otherwise', async () => {
  const { company, fake, ticket } = await open();
  const comment = COMMENT.replace('OPS-1', 'HELP-2');
  expect((await carriedOut(company, comment)).text).toContain('agents only');
  expect((await carriedOut(company, `${comment} public=true`)).text).toContain('agents and the customer');
  expect(ticket.comments.map(({ jsdPublic }) => jsdPublic)).toEqual([false, true]);

  fake.ignoresCommentProperties = true;
  await showsInTime(
    company,
    await carriedOut(company, 'jira_add_comment issue=HELP-2 text=Secret', 'HELP-2'),
    'unknown',
  );
});

test('an issue is moved and moved back, and a global transition does not run again', async () => {
  const { company, fake, issue } = await open();
  expect(await answerTo(company, 'jira_transition_issue issue=OPS-1 status=Done')).toContain(
    'From To Do, OPS-1 can move to: In Progress, To Do.',
  );
  await undone(company, await carriedOut(company, START, 'OPS-1 is now In Progress.'));
  expect(issue.fields.status).toEqual(STATUSES.toDo);
  expect(await answerTo(company, 'jira_transition_issue issue=OPS-1 status="To Do"')).toContain('already so');
  expect(fake.writes.map(({ body }) => body)).toMatchObject([
    { transition: { id: '11' } },
    { transition: { id: '31' } },
  ]);
});

test('an approval does not cover an issue whose status has changed since', async () => {
  const { company, fake, issue } = await open();
  issue.fields.status = STATUSES.inProgress;
  const card = await company.asks('noah', 'run jira_transition_issue issue=OPS-1 status="To Do"');
  issue.fields.status = STATUSES.done;
  await company.presses('lena', 'Approve', card);
  await company.slack.waitForMessage(
    ({ text, buttons }) => text.includes('Done') && buttons.some(({ label }) => label === 'Approve'),
  );
  expect(fake.writes).toEqual([]);
});

test('a 409 is checked again, and the issue moves once', async () => {
  const { company, fake, issue } = await open();
  fake.nextWrite = jiraError(409, 'The issue was updated at the same time.');
  await showsInTime(company, await carriedOut(company, START, 'OPS-1'), 'Completed');
  expect(issue.changelog).toHaveLength(1);
});

test.each([true, false])(
  'a lost transition is not repeated (the changelog keeps the marker: %s)',
  async (keeps) => {
    const { company, fake } = await open();
    Object.assign(fake, { nextWrite: 'lose the reply', keepsHistoryMetadata: keeps });
    const card = await carriedOut(company, START, 'OPS-1');
    await showsInTime(company, card, 'Completed');
    expect([card.text.includes('author not proven'), fake.writes.length]).toEqual([!keeps, 1]);
  },
);

test('what people type into a search stays text', async () => {
  const { company, fake } = await open();
  fake.addIssue('OPS', "O'Neil's laptop");
  const pick = await pickerOf(company, 'jira_transition_issue');
  const keys = async (typed: string) => (await pick('issue', typed)).map(({ value }) => value);
  expect(await pick('issue', 'disk')).toEqual([{ label: 'OPS-1 · Disk is full', value: 'OPS-1' }]);
  expect([await keys(''), await keys('help-2'), await keys("o'neil")]).toEqual([
    ['OPS-1', 'HELP-2', 'OPS-3'],
    ['HELP-2'],
    ['OPS-3'],
  ]);
  for (const typed of [
    "x' OR project = 'HELP",
    'x" OR text ~ "a',
    "x\\' OR key = HELP-2 --",
    'x\\',
    'x&jql=y',
  ])
    expect(await keys(typed)).toEqual([]);
  expect(await pick('status', 'prog')).toEqual([{ label: 'In Progress', value: 'In Progress' }]);
});

test('projects and issue types are picked from lists', async () => {
  const pick = await pickerOf((await open()).company, 'jira_create_issue');
  expect(await pick('project', 'help')).toEqual([{ label: 'HELP · Help desk', value: 'HELP' }]);
  expect(await pick('type', 'bu')).toEqual([{ label: 'Bug', value: 'Bug' }]);
});

test('doctor does not take a 200 with nothing in it for a sign-in', async () => {
  const { company, fake } = await open();
  expect((await company.cli('doctor')).stdout).toMatch(/target jira +It answers/);
  fake.searchesAreEmpty = true;
  expect((await company.cli('doctor')).stdout).toMatch(/FAIL +target jira .*read:jira-work/);
});

describeWithShared('Jira’s OpenAPI description', () => {
  test('agrees with the requests and with the fake', async () => {
    const { company, fake } = await open();
    await answerTo(company, 'jira_find_issues q=disk');
    for (const command of [CREATE, COMMENT, START]) {
      fake.nextWrite = 'lose the reply';
      const card = await carriedOut(company, command, 'OPS');
      await showsInTime(company, card, 'Completed');
    }
    expect(differencesFrom('jira', fake.calls, [/^GET .*\/project\/OPS$/])).toEqual([]);
  });
});
