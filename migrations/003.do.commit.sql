-- State, events and next work change together, or not at all.

-- Writes one operation whose version and lease have been checked, with whatever is new about it.
create function countersign.write_operation(p_tenant text, p_case text, o jsonb) returns void
language plpgsql as $$
declare
  v_id text := o ->> 'id';
  v_revision integer := o ->> 'revision';
  v_due timestamptz := countersign.from_ms((o ->> 'dueAt')::float8);
  v_held_up timestamptz := countersign.from_ms((o ->> 'heldUpAt')::float8);
  v_wanted text[] := case when o ? 'wanted' then array(select jsonb_array_elements_text(o -> 'wanted')) end;
  v_not_wanted text[] := case when o ? 'wanted' then array(select jsonb_array_elements_text(o -> 'notWanted')) end;
begin
  if o ? 'first' then
    insert into countersign.operations (
      id, tenant, case_id, request_id, requester, tool, target, proposal,
      state, version, revision, progress, resource_key, held_up_at, due_at, wanted, not_wanted)
    values (
      v_id, p_tenant, p_case, o #>> '{first,requestId}', o #>> '{first,requester}', o #>> '{first,tool}', o ->> 'target',
      o #>> '{first,proposal}', o ->> 'state', 1, v_revision, o ->> 'progress', o ->> 'resourceKey', v_held_up, v_due,
      v_wanted, v_not_wanted);
  else
    update countersign.operations set
      state = o ->> 'state', version = version + 1, revision = v_revision, progress = o ->> 'progress',
      target = o ->> 'target', resource_key = o ->> 'resourceKey', holds_resource = (o -> 'holdsResource')::boolean,
      look_only = (o -> 'lookOnly')::boolean, doubted_at = countersign.from_ms((o ->> 'doubtedAt')::float8),
      held_up_at = v_held_up, alert = o ->> 'alert', updated_at = countersign.now(),
      wanted = v_wanted, not_wanted = v_not_wanted,
      lease = case when o ? 'keepLeaseMs' then lease end,
      due_at = coalesce(countersign.now() + (o ->> 'keepLeaseMs')::float8 * interval '1 ms', v_due)
    where id = v_id;
  end if;

  if o ? 'action' then
    insert into countersign.actions (operation_id, revision, tenant, hash, canonical, facts)
    values (v_id, v_revision, p_tenant, o #>> '{action,hash}', o #>> '{action,canonical}', o #>> '{action,facts}');
  end if;

  if o ? 'cites' then
    insert into countersign.citations (rule_id, operation_id, tenant)
    select id, v_id, p_tenant from jsonb_to_recordset(o -> 'cites') as cited (id text) on conflict do nothing;
  end if;

  if o ? 'approval' then
    insert into countersign.approvals (
      operation_id, revision, tenant, person, action_hash, name, platform, channel, given_at, expires_at, assertion, mac)
    select v_id, v_revision, p_tenant, person, "actionHash", name, platform, channel,
      countersign.from_ms("givenAt"), countersign.from_ms("expiresAt"), assertion, mac
    from jsonb_to_record(o -> 'approval') as approval (
      person text, "actionHash" text, name text, platform text, channel text, "givenAt" float8, "expiresAt" float8,
      assertion jsonb, mac text);
  end if;

  if (o -> 'lookOnly')::boolean then
    update countersign.approvals set voided_at = countersign.now() where operation_id = v_id and voided_at is null;
  end if;

  if o ? 'attempt' then
    update countersign.approvals set used_at = countersign.now()
    where operation_id = v_id and revision = v_revision and used_at is null;
    insert into countersign.attempts (operation_id, number, tenant, revision, lease, key, sending, send_by)
    values (
      v_id, (o #> '{attempt,number}')::integer, p_tenant, v_revision, o ->> 'lease', o #>> '{attempt,key}',
      o #>> '{attempt,sending}', countersign.now() + (o #> '{attempt,sendWithinMs}')::float8 * interval '1 ms');
  end if;

  if o ? 'reply' then
    update countersign.attempts set outcome = o #>> '{reply,outcome}', reply = o #>> '{reply,text}'
    where operation_id = v_id and number = (o #> '{reply,number}')::integer and lease = o ->> 'lease';
  end if;
end $$;

-- Why a commit may not be made, if there is a reason. The caller holds the case's lock.
create function countersign.objection_to_commit(p_tenant text, c jsonb) returns text
language plpgsql as $$
declare
  o jsonb;
begin
  if c ? 'generation' then
    perform from countersign.tenants where tenant = p_tenant and generation = (c -> 'generation')::integer;
    if not found then return 'lagging'; end if;
  end if;
  if c ? 'turn' then
    perform from countersign.cases where id = c ->> 'caseId' and lease = c #>> '{turn,lease}';
    if not found then return 'stale'; end if;
  end if;
  for i in 0 .. jsonb_array_length(c -> 'operations') - 1 loop
    o := c -> 'operations' -> i;
    if o ? 'cites' then
      if not countersign.citations_hold(p_tenant, o -> 'cites') then return 'stale'; end if;
    end if;
    continue when o ? 'first';
    perform from countersign.operations
    where id = o ->> 'id' and tenant = p_tenant and version = (o -> 'version')::integer
      and (not o ? 'lease' or lease = o ->> 'lease');
    if not found or countersign.from_ms((o ->> 'validUntil')::float8) <= countersign.now() then return 'stale'; end if;
  end loop;
  for i in 0 .. coalesce(jsonb_array_length(c -> 'rules'), 0) - 1 loop
    if countersign.rule_write_is_stale(p_tenant, c -> 'rules' -> i) then return 'stale'; end if;
  end loop;
  return null;
end $$;

create function countersign.commit(p_tenant text, c jsonb) returns json
language plpgsql as $$
declare
  v_case text := c ->> 'caseId';
  v_now timestamptz := countersign.now();
  -- A committer that delivers its own messages takes their lease here, and saves a job and a commit.
  v_carrier text := c #>> '{carry,lease}';
  v_deliver_at timestamptz := v_now + coalesce((c #>> '{carry,leaseMs}')::float8, 0) * interval '1 ms';
  v_objection text := countersign.objection_to_commit(p_tenant, c);
  v_due json[] := '{}';
  v_messages json[] := '{}';
  o jsonb;
  m countersign.messages;
  w record;
begin
  if v_objection is not null then return json_build_object('objection', v_objection); end if;

  for i in 0 .. jsonb_array_length(c -> 'operations') - 1 loop
    o := c -> 'operations' -> i;
    perform countersign.write_operation(p_tenant, v_case, o);
    if o ? 'wake' then
      v_due := v_due || countersign.work('operation', o ->> 'id', v_case, o ->> 'target', countersign.from_ms((o ->> 'dueAt')::float8));
    end if;

    if o ? 'followUp' then v_due := v_due || countersign.follow_up(p_tenant, v_case, o -> 'followUp'); end if;
    if o ? 'plan' then v_due := v_due || countersign.follow_plan(o); end if;

    -- A waiter that is missed here finds the resource free at its own next try.
    if o ? 'freedResource' then
      for w in
        update countersign.operations set due_at = v_now where id = (
          select id from countersign.operations
          where resource_key = o ->> 'freedResource' and state = 'APPROVED' and tenant = p_tenant
            and target = o ->> 'target' and lease is null and id <> o ->> 'id'
          order by id limit 1 for update skip locked)
        returning id, case_id, target
      loop
        v_due := v_due || countersign.work('operation', w.id, w.case_id, w.target, v_now);
      end loop;
    end if;

    -- A message that is being delivered, or backing off, is only marked: it keeps its time.
    if o ? 'redraw' then
      update countersign.messages
      set behind = true, due_at = coalesce(due_at, v_now + (o ->> 'redraw')::float8 * interval '1 ms')
      where case_id = v_case and operation_id = o ->> 'id' and not behind
        and (o -> 'redraw' <> '0' or lease is not null or tries > 0);
    end if;
    if o -> 'redraw' = '0' then
      for m in
        update countersign.messages set behind = v_carrier is null, lease = v_carrier, due_at = v_deliver_at
        where case_id = v_case and operation_id = o ->> 'id' and lease is null and tries = 0
        returning *
      loop
        v_messages := v_messages || countersign.message_json(m);
      end loop;
    end if;
  end loop;

  for i in 0 .. coalesce(jsonb_array_length(c -> 'rules'), 0) - 1 loop
    v_due := v_due || countersign.write_rule(p_tenant, v_case, c -> 'rules' -> i);
  end loop;

  if c -> 'messages' <> '[]' then
    for m in
      insert into countersign.messages (id, tenant, case_id, operation_id, place, body, behind, lease, due_at)
      select id, p_tenant, v_case, "operationId", place, body, v_carrier is null, v_carrier, v_deliver_at
      from jsonb_to_recordset(c -> 'messages') as added (id text, "operationId" text, place text, body text)
      returning *
    loop
      v_messages := v_messages || countersign.message_json(m);
    end loop;
  end if;

  if c ? 'turn' then
    update countersign.requests
    set tries = tries + 1, answer = c #>> '{turn,answer}', handled_at = case when c #> '{turn,retryAt}' is null then v_now end
    where case_id = v_case and key = c #>> '{turn,requestKey}';
    update countersign.cases set lease = null, due_at = coalesce(
      countersign.from_ms((c #>> '{turn,retryAt}')::float8),
      (select v_now from countersign.requests where case_id = v_case and handled_at is null order by arrival limit 1))
    where id = v_case returning due_at into w;
    if w.due_at = v_now then v_due := v_due || countersign.work('turn', v_case, v_case, null, v_now); end if;
  end if;

  if c -> 'events' <> '[]' then
    perform countersign.append_events(p_tenant, v_case, c -> 'events', c -> 'texts');
  end if;
  return json_build_object('due', v_due, 'messages', v_messages);
end $$;

-- A reply that came after its worker had lost the operation. It is evidence, and makes the operation due.
create function countersign.add_late_reply(p_tenant text, c jsonb) returns json
language plpgsql as $$
declare
  o countersign.operations;
begin
  update countersign.attempts set outcome = c #>> '{reply,outcome}', reply = c #>> '{reply,text}'
  where operation_id = c ->> 'id' and tenant = p_tenant and number = (c #> '{reply,number}')::integer
    and lease = c ->> 'lease' and outcome is null;
  if not found then return '{}'; end if;

  update countersign.operations set
    version = version + 1,
    due_at = case when lease <> c ->> 'lease' then due_at else countersign.now() end,
    lease = nullif(lease, c ->> 'lease')
  where id = c ->> 'id' returning * into o;
  perform countersign.append_events(p_tenant, o.case_id, c -> 'events', c -> 'texts');
  return json_build_object('due', array[countersign.work('operation', o.id, o.case_id, o.target, o.due_at)]);
end $$;
