import { all, clipped, joined, phrase, type Text } from '../../core/language/text.ts';
import type { Proposal } from '../../core/operation/operation.ts';
import type { NamedPerson } from '../../core/operation/reason.ts';
import { type Caller, peopleBehind } from '../../core/value/caller.ts';
import { visibleLine } from '../../core/value/visible-text.ts';
import type { ButtonHandle, FactRow, Form, Section } from '../card.ts';

/** Longer than a workflow's path with its branch. */
const CLAIM_CHARACTERS = 200;

/** Who asked. An agent is named together with the person for whom it did. */
export function requesterInWords({ requester, caller }: Pick<Proposal, 'requester' | 'caller'>): Text {
  return caller?.kind === 'personal'
    ? phrase('caller.agent_of', { name: visibleLine(caller.name), person: requester.name })
    : requester.name;
}

/** Says on a card that a program asked, and who is behind it. */
export function callerSection(caller: Caller | undefined, requester: NamedPerson): Section[] {
  if (!caller) return [];
  const name = visibleLine(caller.name);
  const askedBy = (value: Text): FactRow => ({ label: phrase('alert.asked_by'), value });
  if (caller.kind === 'personal')
    return [{ kind: 'facts', rows: [askedBy(requesterInWords({ requester, caller }))] }];

  const claims = Object.entries(caller.claims).map(
    ([claim, value]) => `${claim}: ${clipped(visibleLine(value), CLAIM_CHARACTERS)}`,
  );
  const starters = caller.startedBy.map((person) => person.name);
  const barred = [...new Set(peopleBehind(caller).map((person) => person.name))];
  const rows: FactRow[] = [
    askedBy(phrase('caller.owned_by', { name, owner: caller.owner.name })),
    {
      label: phrase('caller.started_by'),
      value: starters.length > 0 ? all(starters) : phrase('caller.starter_unknown'),
    },
    { label: phrase('card.may_not_approve'), value: all(barred) },
    ...(claims.length > 0 ? [{ label: phrase('caller.claims'), value: joined(claims, '\n') }] : []),
  ];
  return [{ kind: 'facts', rows }];
}

export function newTokenForm(handle: ButtonHandle, mostDays: number): Form {
  return {
    ...handle,
    title: phrase('agent_token.new'),
    intro: phrase('agent_token.new_intro'),
    fields: [
      {
        name: 'name',
        label: phrase('agent_token.name'),
        hint: phrase('agent_token.name_hint'),
        optional: false,
      },
      { name: 'days', label: phrase('agent_token.days'), value: String(mostDays), optional: false },
    ],
    submit: phrase('agent_token.make'),
  };
}

export function issuedTokenForm(token: string, mcpUrl: string): Form {
  const command = `claude mcp add --transport http countersign ${mcpUrl} --header "Authorization: Bearer ${token}"`;
  return {
    verb: 'dismiss',
    id: '',
    hash: '',
    title: phrase('agent_token.issued'),
    intro: phrase('agent_token.issued_intro', { url: mcpUrl }),
    fields: [
      { name: 'token', label: phrase('agent_token.token'), value: token, multiline: true, optional: false },
      {
        name: 'command',
        label: phrase('agent_token.command'),
        value: command,
        multiline: true,
        optional: false,
      },
    ],
    submit: phrase('agent_token.copied'),
  };
}

export function tokenRevocationForm(handle: ButtonHandle): Form {
  const [title, intro] = [phrase('agent_token.revoke_title'), phrase('agent_token.revoke_intro')];
  return { ...handle, title, intro, fields: [], submit: phrase('agent_token.revoke') };
}
