import { phrase } from '../core/language/text.ts';
import { planChoices } from '../core/operation/plan-state.ts';
import { DAY } from '../core/value/duration.ts';
import type { Person } from '../core/value/person.ts';
import { visibleLine } from '../core/value/visible-text.ts';
import {
  cancel,
  cancelPlan,
  commitPress,
  type Gateway,
  handleOf,
  isOps,
  type Press,
  type PressHandler,
  type PressResult,
  refusedPress,
} from '../gateway/index.ts';
import { issuedTokenForm, newTokenForm, tokenRevocationForm } from '../messages/wording/callers.ts';
import { listRequestedBy } from '../store/lists.ts';
import { type AgentToken, listAgentTokens, readAgentToken } from '../store/sessions.ts';
import { issueAgentToken, revokeAgentToken } from './agent-tokens.ts';

/** For one person. */
export const MOST_AGENT_TOKENS = 20;
const NAME_CHARACTERS = 60;
/** Of a person's open requests. It is above what the default request limit lets a day bring. */
const MOST_WITHDRAWN = 10_000;

/** Asks for a name and a lifetime, and then shows the token once. */
export async function pressIssueAgentToken(gateway: Gateway, press: Press): Promise<PressResult> {
  const { config, db } = gateway;
  const { person, values } = press;
  if (!config.personalAgents || !config.console) return refusedPress({ code: 'unknown_button' });
  const { tokensLastMs } = config.personalAgents;
  const mostDays = Math.ceil(tokensLastMs / DAY);
  if (!values) return { kind: 'asks', form: newTokenForm(handleOf(press), mostDays) };

  const name = visibleLine(values.name?.trim() ?? '');
  const days = Number(values.days);
  const held = await listAgentTokens(db, person.id, MOST_AGENT_TOKENS);
  const problems = [
    (name === '' || name.length > NAME_CHARACTERS) &&
      phrase('agent_token.name_needed', { characters: NAME_CHARACTERS }),
    !(Number.isInteger(days) && days >= 1 && days <= mostDays) &&
      phrase('agent_token.days_needed', { days: mostDays }),
    held.length >= MOST_AGENT_TOKENS && phrase('agent_token.too_many', { most: MOST_AGENT_TOKENS }),
  ].filter((problem) => problem !== false);
  if (problems.length > 0) return refusedPress({ code: 'invalid_form', problems });
  const token = await issueAgentToken(gateway, person, name, Math.min(days * DAY, tokensLastMs));
  return { kind: 'decided', form: issuedTokenForm(token, `${config.console.origin}/mcp`) };
}

export function mayRevokeAgentToken(gateway: Gateway, person: Person, token: AgentToken): boolean {
  return token.person === person.id || isOps(gateway, person);
}

const withdraw: PressHandler = (gateway, change, press) =>
  (planChoices(change.operation).cancel ? cancelPlan : cancel)(gateway, change, press);

/** A token is revoked because it may be in the wrong hands, so what it has asked for is withdrawn with it. */
export async function pressRevokeAgentToken(gateway: Gateway, press: Press): Promise<PressResult> {
  const token = await readAgentToken(gateway.db, press.id);
  if (!token || !mayRevokeAgentToken(gateway, press.person, token))
    return refusedPress({ code: 'agent_token_gone' });
  if (!press.values) return { kind: 'asks', form: tokenRevocationForm(handleOf(press)) };
  await revokeAgentToken(gateway, token, press.person);
  for (const { id, proposal } of await listRequestedBy(gateway.db, token.person, MOST_WITHDRAWN, true)) {
    const { caller } = proposal;
    if (caller?.kind === 'personal' && caller.token === token.id)
      await commitPress(gateway, { ...press, verb: 'cancel', id, hash: undefined }, withdraw);
  }
  return { kind: 'decided', text: phrase('agent_token.is_revoked') };
}
