-- An operation with its latest action, approvals and attempts, as `OperationRow` in the source.
create or replace function countersign.operation_json(o countersign.operations) returns setof json
language sql stable rows 1 as $$
  select json_build_object(
    'id', o.id, 'caseId', o.case_id, 'requestId', o.request_id, 'tool', o.tool, 'target', o.target,
    'state', o.state, 'version', o.version, 'progress', o.progress,
    'proposal', (select proposal from countersign.proposals where operation_id = o.id),
    'resourceKey', o.resource_key, 'alert', o.alert, 'createdAt', countersign.to_ms(o.created_at),
    'dueAt', countersign.to_ms(o.due_at), 'doubtedAt', countersign.to_ms(o.doubted_at),
    'heldUpAt', countersign.to_ms(o.held_up_at),
    'action', (
      select json_build_object('canonical', canonical, 'facts', facts, 'hash', hash)
      from countersign.actions where operation_id = o.id and revision = o.revision),
    'approvals', (select * from countersign.approvals_json(o)),
    'earlierApprovals', case when o.revision > 1 then (
      select json_agg(json_build_object('revision', revision, 'name', name, 'givenAt', countersign.to_ms(given_at)) order by given_at)
      from countersign.approvals where operation_id = o.id and revision < o.revision) end,
    'attempts', (
      select json_agg(json_build_object(
        'number', number, 'key', key, 'sending', sending, 'reply', reply,
        'earlierFacts', case when a.revision <> o.revision then (
          select facts from countersign.actions where operation_id = o.id and revision = a.revision) end,
        'recordedAt', countersign.to_ms(recorded_at), 'sendBy', countersign.to_ms(send_by)))
      from countersign.attempts a where operation_id = o.id))
$$;
