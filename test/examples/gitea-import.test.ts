import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { MINUTE } from '../../src/core/value/duration.ts';
import { closeTargets, loadConfig } from '../../src/config/load.ts';
import { BUILT_IN } from '../../src/runtime/built-in.ts';
import type { WriteTool } from '../../src/tools/tool.ts';
import { typedInput } from '../../src/tools/typed-input.ts';
import { hurry } from '../reconcile/ops.ts';
import { afterTest, idOf, openCompany } from '../support/company.ts';
import { type Gitea, startGitea } from '../support/gitea.ts';
import { describeWithProgram } from '../support/program.ts';
import { imported, saved } from '../openapi/importing.ts';

const REPO = 'owner=acme repo=shop';
const ISSUE = `${REPO} index=1`;
const HOOK = `config='{"url": "http://127.0.0.1/hook", "content_type": "json"}'`;

/** In order, since each leaves what later ones need. */
const COMMANDS = [
  'org_create username=acme',
  'org_edit org=acme full_name="Acme Ltd" visibility=limited',
  'create_org_repo org=acme name=store auto_init=yes default_branch=main',
  'repo_edit owner=acme repo=store name=shop description=Orders',
  `repo_edit ${REPO} has_wiki=no internal_tracker='{"enable_time_tracker": true}'`,
  `repo_update_topics ${REPO} topics=web,billing`,
  `repo_delete_topic ${REPO} topic=web`,
  `repo_add_collaborator ${REPO} collaborator=kim permission=write`,
  `issue_create_label ${REPO} name=bug color=ee0701`,
  `issue_edit_label ${REPO} id=1 name=defect`,
  `issue_create_milestone ${REPO} title=Spring`,
  `issue_edit_milestone ${REPO} id=1 description="First half"`,
  `issue_create_issue ${REPO} title=Slow labels=1`,
  `issue_edit_issue ${ISSUE} assignees=kim,countersign milestone=1 state=closed`,
  `issue_remove_label ${ISSUE} id=1`,
  `issue_create_comment ${ISSUE} body=Seen`,
  `issue_post_issue_reaction ${ISSUE} content=heart`,
  `issue_delete_issue_reaction ${ISSUE} content=heart`,
  `repo_create_branch ${REPO} new_branch_name=next`,
  `repo_rename_branch ${REPO} branch=next name=later`,
  `repo_delete_branch ${REPO} branch=later`,
  `repo_create_release ${REPO} tag_name=v1 name=First`,
  `repo_edit_release ${REPO} id=1 prerelease=yes`,
  `repo_delete_release ${REPO} id=1`,
  `repo_delete_tag ${REPO} tag=v1`,
  `repo_create_branch_protection ${REPO} rule_name=main`,
  `repo_edit_branch_protection ${REPO} name=main required_approvals=2`,
  `repo_delete_branch_protection ${REPO} name=main`,
  `repo_create_hook ${REPO} type=gitea ${HOOK}`,
  `repo_edit_hook ${REPO} id=1 events=release,push`,
  `repo_delete_hook ${REPO} id=1`,
  `create_repo_variable ${REPO} variablename=MODE value=slow`,
  `update_repo_variable ${REPO} variablename=MODE value=fast`,
  `delete_repo_variable ${REPO} variablename=MODE`,
  `org_create_team org=acme name=Builders units_map='{"repo.code": "write"}'`,
  'org_edit_team id=2 name=Makers',
  'org_add_team_member id=2 username=kim',
  'org_add_team_repository id=2 org=acme repo=shop',
  'org_remove_team_member id=2 username=kim',
  `repo_delete_collaborator ${REPO} collaborator=kim`,
  'user_add_email emails=bot@corp.example',
  'user_delete_email emails=bot@corp.example',
  `user_current_put_star ${REPO}`,
  `user_current_delete_star ${REPO}`,
  `user_current_delete_subscription ${REPO}`,
  `user_current_put_subscription ${REPO}`,
  `issue_delete_milestone ${REPO} id=1`,
  `issue_delete_label ${REPO} id=1`,
  `issue_delete ${ISSUE}`,
  `repo_delete ${REPO}`,
  'org_delete org=acme',
];

describeWithProgram('gitea', 'tools imported from a real Gitea', (program) => {
  let gitea: Gitea;
  beforeAll(async () => {
    gitea = await startGitea(program);
    await gitea.addUser('kim');
  });
  afterAll(() => gitea?.stop());

  test(
    'complete, and see no result before the write',
    async () => {
      const names = [...new Set(COMMANDS.map((command) => command.split(' ')[0]!))];
      const { yaml, refused } = await imported(
        saved(await (await fetch(`${gitea.url}/swagger.v1.json`)).text()),
        names,
      );
      expect(refused).toEqual([]);
      const { targets, tools } = parse(yaml);
      // Gitea lists a hook's events and a team's units in another order at every read, which would void the approval.
      for (const name of ['repo_edit_hook', 'repo_delete_hook', 'org_edit_team'])
        tools[name].reliesOn = ['current.id'];

      const env = { API_URL: gitea.url, API_AUTH: `token ${gitea.token}` };
      const company = await openCompany({
        env,
        config(config) {
          Object.assign(config.targets, targets);
          Object.assign(config.tools, tools);
          config.policy.push(
            { name: 'ask', tools: names, allow: ['staff'] },
            { name: 'sign', tools: names, approval: { from: ['sre'], in: 'approvals' } },
          );
        },
      });
      const config = await loadConfig(company.file, { env: company.env, ...BUILT_IN });
      afterTest(() => closeTargets(config));

      for (const command of COMMANDS) {
        const tool = config.tools.get(command.split(' ')[0]!) as WriteTool;
        const pairs = [...command.matchAll(/(\w+)=(?:"(.*?)"|'(.*?)'|(\S+))/g)];
        const { input } = typedInput(
          tool,
          Object.fromEntries(pairs.map(([, name, ...value]) => [name, value.join('')])),
        ) as any;
        // Gitea as it is before the write is also what a Gitea that ignores the write would show.
        if (input && !tool.verify.needsReply) {
          const scope = { input, ...(await tool.read({ input })) };
          const { kind } = await tool.verify.look(scope);
          expect([command, kind]).toEqual([command, 'not-seen']);
        }

        const card = await company.asks('mia', `run ${command}`);
        if (card.text.includes('Waiting for')) {
          const asked = await company.slack.waitForMessage(
            ({ channel, text }) => channel === 'C0APPROVALS' && text.includes(idOf(card)),
          );
          await company.approves('lena', asked);
          await hurry(company, `${command} has ended`, () => /Completed|Failed|unknown/.test(card.text));
        }
        expect(card.text).toContain('Completed');
      }
    },
    5 * MINUTE,
  );
});
