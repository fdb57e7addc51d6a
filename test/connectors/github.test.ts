import { describe, expect, test } from '@jest/globals';
import { HOUR, MINUTE } from '../../src/core/value/duration.ts';
import { allThatLeft } from '../adapters/shipped.ts';
import { describeWithShared } from '../support/shared.ts';
import { until } from '../support/until.ts';
import { differencesFrom } from './described.ts';
import { FakeGitHub } from './fakes/github.ts';
import {
  answerTo,
  carriedOut,
  describeConformance,
  MIA,
  openWithStarter,
  pickerOf,
  showsInTime,
  undone,
} from './starter-company.ts';

const JOIN = 'github_add_team_member who=Mia team=platform';
const LEAVE = 'github_remove_team_member who=Mia team=platform';
const GRANT = 'github_grant_repository_access who=Mia repo=shop role=maintain';
const REVOKE = 'github_revoke_repository_access who=Mia repo=shop';
const DEPLOY = 'github_run_workflow repo=shop workflow=deploy.yml inputs=environment=staging';

/** Mia is a member of the organization, Ben is an outsider, and nobody knows Omar's account. */
function withLogins(config) {
  config.people.mia.attributes = { github: 'mia-s' };
  config.people.ben.attributes = { github: 'guest' };
}

async function open() {
  const github = await new FakeGitHub().start();
  return { github, company: await openWithStarter('github', github, withLogins) };
}

async function reviewedMerge(github: FakeGitHub) {
  const pull = await github.openPullRequest();
  await github.review('rita');
  return `github_merge_pull_request pull=${pull}`;
}

const who = { ...MIA, attributes: { github: 'mia-s' } };
const starting = (prepare: (github: FakeGitHub) => unknown, input: object) => async () => {
  const fake = await new FakeGitHub().start();
  await prepare(fake);
  return { fake, input };
};
for (const [tool, start] of Object.entries({
  remove_team_member: starting((github) => github.joinTeam('mia-s'), { who, team: 'platform' }),
  grant_repository_access: starting(() => {}, { who, repo: 'shop', role: 'write' }),
  revoke_repository_access: starting(({ direct }) => (direct['mia-s'] = 'write'), { who, repo: 'shop' }),
  remove_member: starting(() => {}, { who }),
}))
  describeConformance('github', tool, start);
describeConformance(
  'github',
  'add_team_member',
  starting(() => {}, { who, team: 'platform' }),
  undefined,
  {
    lateVisibility: {
      hide: ({ fake }) => (fake.listsNoMembers = true),
      reveal: ({ fake }) => (fake.listsNoMembers = false),
    },
  },
);
describeConformance(
  'github',
  'run_workflow',
  starting(() => {}, { repo: 'shop', workflow: 'deploy.yml' }),
  undefined,
  {
    lateVisibility: {
      hide: ({ fake }) => (fake.conclusion = null),
      reveal: ({ fake }) => Object.assign(fake.runs[0], { status: 'completed', conclusion: 'success' }),
    },
  },
);
describeConformance(
  'github',
  'merge_pull_request',
  async () => {
    const fake = await new FakeGitHub().start();
    return { fake, input: { pull: await fake.openPullRequest() } };
  },
  undefined,
  { staleVersion: ({ fake }) => fake.push('prices') },
);

test('as an App, teams and merges run against emulate alone', async () => {
  const github = await new FakeGitHub().start();
  const settings = { ...github.settings, url: github.emulatorUrl };
  const company = await openWithStarter('github', { settings }, withLogins);
  const card = await carriedOut(company, JOIN, 'mia-s is in Platform.');
  expect(await github.teamRoleOf('mia-s')).toBe('member');
  await undone(company, card);
  expect(await github.teamRoleOf('mia-s')).toBeUndefined();
  const merge = await carriedOut(company, await reviewedMerge(github), 'shop#1 is merged into main.');
  expect(await github.get('/repos/acme/shop/pulls/1')).toMatchObject({ merged: true });
  expect(github.calls).toEqual([]);
  const left = await allThatLeft(company, card, merge);
  for (const secret of [String(settings.privateKey).split('\n')[3], 'ghs_', 'eyJhbGci'])
    expect(left).not.toContain(secret);
});

test('teams, repositories and pull requests are picked from lists', async () => {
  const { github, company } = await open();
  const pull = await github.openPullRequest();
  for (const [tool, input, typed, value] of [
    ['github_add_team_member', 'team', 'plat', 'platform'],
    ['github_repository_access_for', 'repo', 'doc', 'docs'],
    ['github_run_workflow', 'repo', '', 'shop'],
    ['github_merge_pull_request', 'pull', 'prices', pull],
  ]) {
    const search = await pickerOf(company, tool);
    expect(JSON.stringify(await search(input, typed))).toContain(`"value":"${value}"`);
    for (const modal of company.slack.modals('U0NOAH')) modal.open = false;
  }
});

test('a person without a login, a team that does not exist and a renamed account are never "already so"', async () => {
  const { github, company } = await open();
  expect(await answerTo(company, 'github_remove_member who=Omar')).toContain(
    'add `github` to their `attributes`',
  );
  expect(await answerTo(company, 'github_remove_team_member who=Mia team=platfrom')).toContain('404');
  await company.restart((config) => (config.people.mia.attributes.github = 'mia-renamed'));
  expect(await answerTo(company, 'github_remove_member who=Mia')).toContain('404');
  expect(github.writes).toEqual([]);
});

describe('a team', () => {
  test('is joined for some hours', async () => {
    const { github, company } = await open();
    const plan = await company.approved('run github_join_team_for team=platform hours=2');
    await until('Mia has joined', () => github.teamRoleOf('mia-s'));
    await company.settles();
    await company.passTime(2 * HOUR + MINUTE);
    await company.shows(plan, 'Every step is done');
    expect(await github.teamRoleOf('mia-s')).toBeUndefined();
  });

  test('an outsider is not invited, and an invitation is no membership', async () => {
    const { github, company } = await open();
    expect(await answerTo(company, 'github_add_team_member who=Ben team=platform')).toContain(
      'only send an invitation',
    );
    github.nextWrite = () => github.emulate('DELETE /orgs/acme/members/mia-s');
    const card = await company.approved(`run ${JOIN}`);
    await showsInTime(company, card, 'unknown');
    expect([...github.invited]).toEqual(['mia-s']);
  });

  test('a maintainer is not demoted, and gets that role back from an undo', async () => {
    const { github, company } = await open();
    await github.joinTeam('mia-s', 'maintainer');
    expect(await answerTo(company, JOIN)).toContain('already so');
    await undone(company, await carriedOut(company, LEAVE, 'mia-s is no longer in Platform.'));
    expect(await github.teamRoleOf('mia-s')).toBe('maintainer');
  });

  test('membership through a child team is told apart', async () => {
    const { github, company } = await open();
    github.inChildTeam.add('mia-s');
    await github.joinTeam('mia-s');
    await carriedOut(company, LEAVE, 'is still in a child team of Platform');
    expect(await answerTo(company, LEAVE)).toContain('only through a child team');
  });

  test('a removal is undone for somebody who is in a child team too', async () => {
    const { github, company } = await open();
    github.inChildTeam.add('mia-s');
    await github.joinTeam('mia-s');
    await undone(company, await carriedOut(company, LEAVE));
    expect(await github.teamRoleOf('mia-s')).toBe('member');
  });

  test('a timed undo leaves somebody who has been made a maintainer since', async () => {
    const { github, company } = await open();
    await company.approved('run github_join_team_for team=platform hours=1');
    await until('Mia has joined', () => github.teamRoleOf('mia-s'));
    await company.settles();
    await github.joinTeam('mia-s', 'maintainer');
    await company.passTime(HOUR + MINUTE);
    await company.slack.waitForMessage(({ text }) => text.includes('no longer as the plan left it'));
    expect(await github.teamRoleOf('mia-s')).toBe('maintainer');
  });

  test('a 403 is final for a synced team, and a wait for a rate limit', async () => {
    const { github, company } = await open();
    github.nextWrite = [403, { message: 'This team is synchronized with an identity provider.' }];
    await company.reaches(await carriedOut(company, JOIN, 'synchronized'), 'FAILED');
    github.nextWrite = [403, { message: 'You have exceeded a secondary rate limit.' }];
    const card = await carriedOut(company, JOIN, 'secondary rate limit');
    await showsInTime(company, card, 'Completed');
    expect(github.effects).toBe(1);
  });
});

describe('repository access', () => {
  test('is raised for some hours above what a team gives, though both read as "write"', async () => {
    const { github, company } = await open();
    github.throughTeams['mia-s'] = 'write';
    const plan = await company.approved('run github_repository_access_for repo=shop role=maintain hours=1');
    await until('Mia maintains', () => github.direct['mia-s'] === 'maintain');
    await company.settles();
    await company.passTime(HOUR + MINUTE);
    await company.shows(plan, 'Every step is done');
    expect(github.direct).toEqual({});
  });

  test('is left by a timed undo if it has been raised since', async () => {
    const { github, company } = await open();
    await company.approved('run github_repository_access_for repo=shop role=write hours=1');
    await until('Mia writes', () => github.direct['mia-s']);
    await company.settles();
    github.direct['mia-s'] = 'admin';
    await company.passTime(HOUR + MINUTE);
    await company.slack.waitForMessage(({ text }) => text.includes('no longer as the plan left it'));
    expect(github.direct).toEqual({ 'mia-s': 'admin' });
  });

  test.each([
    [GRANT, { throughTeams: 'admin' }, 'already so'],
    [GRANT, { direct: 'read' }, 'an undo could not put back'],
    [GRANT, { throughTeams: 'auditor' }, 'custom role auditor'],
    [GRANT.replace('Mia', 'Ben'), {}, 'only send an invitation'],
    [REVOKE, { throughTeams: 'write' }, 'comes from a team'],
    [REVOKE, {}, 'already so'],
  ])('%s with %j: %s', async (command, roles, answer) => {
    const { github, company } = await open();
    for (const [source, role] of Object.entries(roles)) github[source]['mia-s'] = role;
    expect(await answerTo(company, command)).toContain(answer);
    expect(github.writes).toEqual([]);
  });

  test('a 201, which is only an invitation, is not Completed', async () => {
    const { github, company } = await open();
    github.nextWrite = () => github.emulate('DELETE /orgs/acme/members/mia-s');
    await showsInTime(company, await company.approved(`run ${GRANT}`), 'unknown');
    expect(github.writes).toMatchObject([{ reply: { status: 201 } }]);
  });

  test('an open invitation is not "already revoked"', async () => {
    const { github, company } = await open();
    github.invitedToShop.add('guest');
    expect(await answerTo(company, REVOKE.replace('Mia', 'Ben'))).toContain('has an open invitation');
  });

  test('a revocation warns of the fork and of access that survives, and is undone', async () => {
    const { github, company } = await open();
    github.direct['mia-s'] = 'write';
    const card = await carriedOut(company, REVOKE, 'may still give access');
    expect(card.text).toContain('GitHub may delete it');
    await undone(company, card);
    expect(github.direct).toEqual({ 'mia-s': 'write' });
  });

  test('an outside collaborator is not "already removed" from the organization', async () => {
    const { github, company } = await open();
    expect(await answerTo(company, 'github_remove_member who=Ben')).toContain('already so');
    github.direct.guest = 'write';
    expect(await answerTo(company, 'github_remove_member who=Ben')).toContain('is an outside collaborator');
  });
});

describe('a merge', () => {
  test("needs a member's approval of the latest commit, with no changes asked for since", async () => {
    const { github, company } = await open();
    const merge = `github_merge_pull_request pull=${await github.openPullRequest()}`;
    await github.review('guest');
    expect(await answerTo(company, merge)).toContain('Ask for a review first');
    await github.review('rita');
    await github.push('prices');
    expect(await answerTo(company, merge)).toContain('Ask for a review first');
    await github.review('rita');
    await github.review('rita', 'REQUEST_CHANGES');
    expect(await answerTo(company, merge)).toContain('has asked for changes');
    await github.review('rita');
    expect(await answerTo(company, merge.replace('/acme/', '/other/'))).toContain('not the address');
    expect(await answerTo(company, merge)).toContain('Waiting for approval');
  });

  test('leaves out a commit that is pushed at the last moment', async () => {
    const { github, company } = await open();
    github.nextWrite = () => github.push('prices');
    await carriedOut(company, await reviewedMerge(github), 'Ask for a review first');
    expect(github.writes).toMatchObject([{ reply: { status: 409 } }]);
    expect(await github.get('/repos/acme/shop/pulls/1')).toMatchObject({ merged: false });
  });

  test('into a base that is changed at the last moment is not Completed', async () => {
    const { github, company } = await open();
    const merge = await reviewedMerge(github);
    const { object } = await github.get('/repos/acme/shop/git/ref/heads/main');
    await github.emulate('POST /repos/acme/shop/git/refs', { ref: 'refs/heads/live', sha: object.sha });
    github.nextWrite = () => github.emulate('PATCH /repos/acme/shop/pulls/1', { base: 'live' });
    await showsInTime(company, await company.approved(`run ${merge}`), 'unknown');
    expect(await github.get('/repos/acme/shop/pulls/1')).toMatchObject({
      merged: true,
      base: { ref: 'live' },
    });
  });

  test('waits out a rate limit', async () => {
    const { github, company } = await open();
    const merge = await reviewedMerge(github);
    github.nextWrite = [403, { message: 'You have exceeded a secondary rate limit.' }];
    await showsInTime(company, await company.approved(`run ${merge}`), 'Completed');
    expect(github.effects).toBe(1);
  });

  test('that needs the merge queue fails, and is not queued', async () => {
    const { github, company } = await open();
    github.mergeRefusal = 'Changes must be made through the merge queue';
    await company.reaches(await carriedOut(company, await reviewedMerge(github), 'merge queue'), 'FAILED');
    expect(github.writes).toHaveLength(1);
  });
});

describe('a workflow', () => {
  test('is not done when it has started, and its failure is reported with a link', async () => {
    const { github, company } = await open();
    github.conclusion = null;
    const card = await company.approved(`run ${DEPLOY}`);
    await company.reaches(card, 'VERIFYING');
    await company.passTime(20 * MINUTE);
    await company.settles();
    expect(await company.stateOf(card)).toBe('VERIFYING');
    Object.assign(github.runs[0], { status: 'completed', conclusion: 'timed_out' });
    await showsInTime(company, card, 'Run 1 of Deploy ended with timed_out.');
    expect(JSON.stringify(card)).toContain('/actions/runs/9000');
    expect(github.writes[0]!.body).toMatchObject({
      inputs: { environment: 'staging', countersign_commit: github.runs[0].head_sha },
    });
  });

  test("runs once when the reply is lost, and is not confused with an earlier request's run", async () => {
    const { github, company } = await open();
    await carriedOut(company, DEPLOY, 'Run 1 of Deploy succeeded.');
    github.nextWrite = 'lose the reply';
    await showsInTime(company, await company.approved(`run ${DEPLOY}`), 'Run 2 of Deploy succeeded.');
    github.nextWrite = 'lose the request';
    await showsInTime(company, await company.approved(`run ${DEPLOY}`), 'unknown');
    expect(github.runs).toHaveLength(2);
  });

  test('a branch that moves needs a new approval, and a run at another commit is not Completed', async () => {
    const { github, company } = await open();
    const card = await company.asks('mia', `run ${DEPLOY}`);
    await github.push('main');
    await company.presses('lena', 'Approve', card);
    const again = await company.slack.waitForMessage(({ text }) => text.includes('Change a price'));
    expect(github.runs).toEqual([]);
    github.nextWrite = () => github.push('main');
    await company.presses('lena', 'Approve', again);
    await company.reaches(again, 'VERIFYING');
    await company.passTime(HOUR);
    await showsInTime(company, again, 'unknown');
  });

  test("a requester cannot set Countersign's own inputs, or run a workflow that is off", async () => {
    const { github, company } = await open();
    expect(await answerTo(company, `${DEPLOY},Countersign_Commit=abc`)).toContain('Leave them out');
    expect(await answerTo(company, `${DEPLOY},environment=live`)).toContain('given twice');
    github.workflowState = 'disabled_manually';
    expect(await answerTo(company, DEPLOY)).toContain('switched off');
  });
});

describeWithShared("GitHub's description", () => {
  test("agrees with every write's calls, and with the fake's replies", async () => {
    const { github, company } = await open();
    await undone(company, await carriedOut(company, JOIN));
    github.inChildTeam.add('mia-s');
    await answerTo(company, LEAVE);
    github.invitedToShop.add('guest');
    await undone(company, await carriedOut(company, GRANT));
    await carriedOut(company, await reviewedMerge(github));
    await carriedOut(company, DEPLOY);
    github.nextWrite = 'lose the reply';
    await showsInTime(company, await company.approved(`run ${DEPLOY}`), 'Completed');
    await carriedOut(company, 'github_remove_member who=Mia');
    const lacking = [
      /^GET \/(users\/[^/]+|repos\/acme\/shop|orgs\/acme\/teams\/platform)$/,
      /^GET .*\/(reviews|commits|outside_collaborators)$/,
      /^DELETE \/orgs\/acme\/memberships\//,
    ];
    expect(differencesFrom('github', github.calls, lacking)).toEqual([]);
  });
});
