-- Reading an operation, and adding to a case's chain of events.

-- Whatever writes to a case takes this first. It ends with the transaction, so it is safe behind a pooler.
create function countersign.lock_case(case_id text) returns void
language sql as $$ select pg_advisory_xact_lock(hashtextextended(case_id, 0)) $$;

create function countersign.append_events(p_tenant text, p_case text, p_events jsonb, p_texts jsonb) returns void
language plpgsql as $$
declare
  last_seq integer;
  head text;
  at_ms bigint := countersign.to_ms(countersign.now());
  bodies text[] := '{}';
  hashes text[] := '{}';
begin
  select seq, hash into last_seq, head from countersign.events where case_id = p_case order by seq desc limit 1;
  if not found then
    last_seq := 0;
    head := p_case;
  end if;
  for i in 1 .. jsonb_array_length(p_events) loop
    bodies[i] := p_events ->> (i - 1);
    head := encode(sha256(convert_to(concat_ws(E'\n', head, last_seq + i, at_ms, bodies[i]), 'UTF8')), 'hex');
    hashes[i] := head;
  end loop;
  insert into countersign.events (case_id, seq, tenant, at, body, hash)
  select p_case, last_seq + n, p_tenant, countersign.from_ms(at_ms), body, hash
  from unnest(bodies, hashes) with ordinality as added (body, hash, n);
  insert into countersign.unsealed (tenant, case_id, seq, hash)
  values (p_tenant, p_case, last_seq + cardinality(hashes), head);

  if p_texts <> '[]' then
    insert into countersign.texts (case_id, digest, tenant, salt, content)
    select p_case, digest, p_tenant, salt, content
    from jsonb_to_recordset(p_texts) as added (digest text, salt text, content text);
  end if;
end $$;

create function countersign.approvals_json(o countersign.operations) returns json
language plpgsql stable as $$
begin
  return (
    select json_agg(json_build_object(
      'actionHash', action_hash, 'person', person, 'name', name, 'platform', platform, 'channel', channel,
      'givenAt', countersign.to_ms(given_at), 'expiresAt', countersign.to_ms(expires_at), 'assertion', assertion,
      'mac', mac))
    from countersign.approvals where operation_id = o.id and revision = o.revision and voided_at is null);
end $$;

create function countersign.operation_json(o countersign.operations) returns json
language plpgsql stable as $$
begin
  return json_build_object(
    'id', o.id, 'caseId', o.case_id, 'requestId', o.request_id, 'tool', o.tool, 'target', o.target,
    'state', o.state, 'version', o.version, 'proposal', o.proposal, 'progress', o.progress,
    'resourceKey', o.resource_key, 'alert', o.alert, 'createdAt', countersign.to_ms(o.created_at),
    'dueAt', countersign.to_ms(o.due_at), 'doubtedAt', countersign.to_ms(o.doubted_at),
    'heldUpAt', countersign.to_ms(o.held_up_at),
    'action', (
      select json_build_object('canonical', canonical, 'facts', facts, 'hash', hash)
      from countersign.actions where operation_id = o.id and revision = o.revision),
    'approvals', countersign.approvals_json(o),
    'attempts', (
      select json_agg(json_build_object(
        'number', number, 'key', key, 'sending', sending, 'reply', reply,
        'recordedAt', countersign.to_ms(recorded_at), 'sendBy', countersign.to_ms(send_by)))
      from countersign.attempts where operation_id = o.id));
end $$;

create function countersign.message_json(m countersign.messages) returns json
language sql stable as $$
  select json_build_object(
    'id', m.id, 'caseId', m.case_id, 'operationId', m.operation_id, 'arrival', m.arrival, 'place', m.place,
    'body', m.body, 'ref', m.ref, 'drawnDigest', m.drawn_digest, 'tries', m.tries)
$$;

-- What a command returns under `due`, for the caller to enqueue once it has committed.
create function countersign.work(kind text, id text, case_id text, target text, due_at timestamptz) returns json
language sql stable as $$
  select json_build_object('kind', kind, 'id', id, 'caseId', case_id, 'target', target, 'dueAt', countersign.to_ms(due_at))
$$;
