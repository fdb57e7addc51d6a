import type { Action } from '../../core/operation/action.ts';
import type { Sending, WriteOutcome } from '../../core/operation/attempt.ts';
import type { Proposal } from '../../core/operation/operation.ts';
import type { Progress } from '../../core/operation/progress.ts';

/**
 * Every column that can hold what a person, a model or a target wrote, with its table's primary key. All its values are
 * encrypted, since text is stored before anyone knows whether it is sensitive, and a later config may say that it is.
 */
export const ENCRYPTED_COLUMNS = {
  'proposals.proposal': 'operation_id',
  'operations.progress': 'id',
  'actions.canonical': 'operation_id, revision',
  'actions.facts': 'operation_id, revision',
  'attempts.sending': 'operation_id, number',
  'attempts.reply': 'operation_id, number',
  'texts.content': 'case_id, digest',
  // With the salt, a guess at the content could be checked against its digest.
  'texts.salt': 'case_id, digest',
  'requests.wish': 'case_id, key',
  'requests.attached': 'case_id, key',
  'requests.answer': 'case_id, key',
  'messages.body': 'id',
  'documents.name': 'case_id, request_id, position',
  'extracts.content': 'tenant, digest, extractor',
  'business_rule_versions.wording': 'rule_id, version',
  'business_rule_proposals.canonical': 'id',
  'holds.note': 'tenant, kind, subject',
} as const;

export type EncryptedColumn = keyof typeof ENCRYPTED_COLUMNS;

/**
 * The fields that SQL searches or that erasure keeps. A copy of them is stored in plain text after the ciphertext, where
 * `like` and `countersign.readable` find it. Only ids, codes, times, rules and the requester's name and address belong here.
 */
export const PLAIN_FIELDS: { readonly [Column in EncryptedColumn]?: (value: never) => object } = {
  'proposals.proposal': ({ requester, email, groups, account, place }: Proposal) => ({
    requester,
    email,
    groups,
    account,
    place,
  }),
  'operations.progress': ({
    reason,
    contradiction,
    looks,
    replyVerified,
    restoreQuietAt,
    rolledBackAt,
  }: Progress) => ({
    reason: reason && { code: reason.code },
    contradiction,
    looks,
    replyVerified,
    restoreQuietAt,
    rolledBackAt,
  }),
  'actions.canonical': ({ askedAt, tool, target, needs, editors }: Partial<Action>) => ({
    askedAt,
    tool,
    target,
    // Without the people whom a rule bars or asks by name.
    needs: needs?.map((need) => ({
      ...need,
      except: undefined,
      seats: need.seats.map(({ from, count }) => ({ from, count })),
    })),
    editors: editors?.map(({ id }) => ({ id })),
  }),
  'attempts.sending': ({ readAt, timeoutMs, heldBefore, keyed, followsAbsence }: Sending) => ({
    readAt,
    timeoutMs,
    heldBefore,
    keyed,
    followsAbsence,
  }),
  'attempts.reply': ({ fault }: WriteOutcome) => ({ fault: fault && { code: fault.code } }),
  'messages.body': ({ request }: { readonly request?: string }) => ({ request }),
};
