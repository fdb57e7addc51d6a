-- An operation keeps its shape, so that whatever lists or draws one still can. Ids, codes, times and rules stay.
-- A plan becomes a plain operation, whose steps still name it in `plan_id`.
create or replace function countersign.erase_operation(o countersign.operations, p_blank text) returns void
language plpgsql as $$
declare
  v_title text := o.tool || ' ' || p_blank;
  v_progress jsonb := countersign.readable(o.progress);
begin
  update countersign.operations set
    resource_key = null, search_words = '',
    progress = countersign.compact(jsonb_build_object(
      'reason', jsonb_build_object('code', 'erased', 'was', jsonb_build_object('code', v_progress #> '{reason,code}')),
      'askedAgain', true, 'contradiction', v_progress -> 'contradiction', 'looks', v_progress -> 'looks',
      'replyVerified', v_progress -> 'replyVerified', 'restoreQuietAt', v_progress -> 'restoreQuietAt',
      'rolledBackAt', v_progress -> 'rolledBackAt'))
  where id = o.id;

  update countersign.proposals set
    proposal = countersign.compact(jsonb_build_object(
      'requester', jsonb_build_object('id', o.requester, 'name', o.requester), 'groups', '[]'::jsonb, 'account', '',
      'place', countersign.only_fields(countersign.readable(proposal) -> 'place', 'platform', 'channel', 'thread', 'direct'),
      'words', p_blank, 'input', '{}'::jsonb, 'sensitive', false,
      'title', v_title))
  where operation_id = o.id;

  update countersign.actions set facts = '{"current":null,"related":{}}', canonical = (
    select countersign.compact(jsonb_build_object(
      'tenant', tenant, 'operation', o.id, 'revision', revision, 'requester', o.requester, 'askedAt', a -> 'askedAt',
      'tool', countersign.only_fields(a -> 'tool', 'name', 'version', 'definition'),
      'target', countersign.only_fields(a -> 'target', 'name', 'address'),
      'needs', (
        select coalesce(jsonb_agg(
          countersign.only_fields(need, 'rule', 'channel', 'stepUp', 'expiresMs', 'waitMs', 'requesterMayApprove', 'remindMs', 'escalation')
          || jsonb_build_object('seats', (
            select jsonb_agg(countersign.only_fields(seats, 'from', 'count')) from jsonb_array_elements(need -> 'seats') seats))), '[]')
        from jsonb_array_elements(a -> 'needs') need),
      'editors', (
        select coalesce(jsonb_agg(jsonb_build_object('id', editor -> 'id', 'name', editor -> 'id', 'account', '')), '[]')
        from jsonb_array_elements(a -> 'editors') editor),
      'shown', jsonb_build_object('title', v_title) || '{"rows":[],"fields":[],"call":"","undoable":false,"enforced":false}')
      || '{"salt":"","resource":"","input":{},"write":{},"versionAt":[],"precondition":{"kind":"read","digest":""}}')
    from countersign.readable(canonical) a)
  where operation_id = o.id;

  delete from countersign.caller_inputs where operation_id = o.id;
  update countersign.approvals set name = person where operation_id = o.id;

  update countersign.attempts set
    sending = countersign.compact(
      countersign.only_fields(countersign.readable(sending), 'readAt', 'timeoutMs', 'heldBefore', 'keyed', 'followsAbsence')
      || '{"write":{},"facts":{"related":{}}}'),
    reply = (
      select countersign.compact(jsonb_build_object('kind', outcome, 'fault',
        case when r ? 'fault' then jsonb_build_object('code', r #> '{fault,code}', 'message', p_blank) end))
      from countersign.readable(reply) r where r is not null)
  where operation_id = o.id;
end $$;
