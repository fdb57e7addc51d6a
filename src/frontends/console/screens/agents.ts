import { timeInWords } from '../../../core/language/text.ts';
import { mayRevokeAgentToken, MOST_AGENT_TOKENS } from '../../../service/agent-token-buttons.ts';
import { isInForce } from '../../../service/agent-tokens.ts';
import { seesEveryCase } from '../../../service/visibility.ts';
import { type AgentToken, listAgentTokens } from '../../../store/sessions.ts';
import type { CardGroup, ListedCard } from '../page-protocol.ts';
import { type ConsoleViewer, notice, type ScreenOf } from '../viewer.ts';

/** The newest. Suspending a person ends all their tokens, listed or not. */
const MOST_OF_OTHERS = 200;

function listed({ gateway, person }: ConsoleViewer, token: AgentToken): ListedCard {
  const { id, name, createdAt, expiresAt } = token;
  const holder =
    token.person === person.id ? '' : ` of ${gateway.config.people.get(token.person)?.name ?? token.person}`;
  const rows = [
    { label: 'Made', value: timeInWords(createdAt) },
    { label: 'Expires', value: timeInWords(expiresAt) },
  ];
  return {
    id,
    card: {
      kind: 'card',
      title: name + holder,
      status: isInForce(gateway, token)
        ? { label: 'Active', tone: 'good' }
        : {
            label: 'Not valid',
            tone: 'bad',
            detail: 'The database went back in time after it was made. Make a new one.',
          },
      sections: [{ kind: 'facts', rows }],
      buttons: mayRevokeAgentToken(gateway, person, token)
        ? [{ verb: 'revoke-agent-token', id, hash: '', label: 'Revoke', style: 'danger' }]
        : [],
      footnote: id,
    },
  };
}

export const agentsScreen: ScreenOf = async (viewer) => {
  const { gateway, person } = viewer;
  if (!gateway.config.personalAgents)
    return notice(404, 'Agents are off', 'An administrator can add `personalAgents` to the config.');
  const own = await listAgentTokens(gateway.db, person.id, MOST_AGENT_TOKENS);
  const groups: CardGroup[] = [
    { heading: 'Your tokens', cards: own.map((token) => listed(viewer, token)), empty: 'You have no token.' },
  ];
  if (seesEveryCase(viewer)) {
    const all = await listAgentTokens(gateway.db, undefined, MOST_OF_OTHERS);
    groups.push({
      heading: 'Other people’s, newest first',
      cards: all.filter((token) => token.person !== person.id).map((token) => listed(viewer, token)),
      empty: 'Nobody else has one.',
    });
  }
  return {
    kind: 'agents',
    title: 'Agents',
    intro:
      'With a token, your own AI agent or script can ask for changes in your name. It can never approve anything.',
    issue: { verb: 'issue-agent-token', id: '', hash: '', label: 'Make a token', style: 'primary' },
    groups,
  };
};
