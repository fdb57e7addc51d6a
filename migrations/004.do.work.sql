-- Taking in requests, claiming due work under a lease, and running a batch of such commands in one commit.

create function countersign.receive(p_tenant text, c jsonb) returns json
language plpgsql as $$
declare
  v_case text;
  v_opened boolean := false;
  v_due timestamptz := countersign.now();
begin
  if (c -> 'addressed')::boolean then
    insert into countersign.cases (id, tenant, platform, channel, thread, direct, due_at)
    values (c ->> 'newCaseId', p_tenant, c ->> 'platform', c ->> 'channel', c ->> 'thread', c ? 'direct', v_due)
    on conflict on constraint one_case_per_thread do nothing returning id into v_case;
    v_opened := found;
  end if;

  if not v_opened then
    select id into v_case from countersign.cases
    where tenant = p_tenant and platform = c ->> 'platform' and channel = c ->> 'channel' and thread = c ->> 'thread'
      and ((c -> 'addressed')::boolean
        or exists (select from countersign.requests where case_id = cases.id and account = c ->> 'account'));
    if not found then return '{}'; end if;
    perform countersign.lock_case(v_case);
  end if;

  insert into countersign.requests (case_id, key, id, tenant, account, outsider, addressed, text_digest, wish, attached)
  values (
    v_case, c ->> 'key', c ->> 'id', p_tenant, c ->> 'account', (c -> 'outsider')::boolean,
    (c -> 'addressed')::boolean, c #>> '{texts,0,digest}', c ->> 'wish', c ->> 'attached')
  on conflict do nothing;
  if not found then return '{}'; end if;
  perform countersign.append_events(p_tenant, v_case, c -> 'events', c -> 'texts');

  if not v_opened then
    -- A running turn finds this request when it commits.
    update countersign.cases set due_at = v_due where id = v_case and lease is null;
    if not found then return '{}'; end if;
  end if;
  return json_build_object('due', array[countersign.work('turn', v_case, v_case, null, v_due)]);
end $$;

create function countersign.claim_turn(p_tenant text, c jsonb) returns json
language plpgsql as $$
declare
  k countersign.cases;
  v_request json;
  v_followed boolean;
begin
  update countersign.cases
  set lease = c ->> 'lease', due_at = countersign.now() + (c -> 'leaseMs')::float8 * interval '1 ms'
  where id = c ->> 'caseId' and tenant = p_tenant and countersign.to_ms(due_at) <= countersign.to_ms(countersign.now())
  returning * into k;
  if not found then return '{}'; end if;

  select json_build_object(
    'id', id, 'key', key, 'account', account, 'outsider', outsider, 'addressed', addressed, 'tries', tries,
    'attached', attached, 'hasDocuments', exists (select from countersign.documents where case_id = k.id),
    'followUp', case when origin is not null then json_build_object('origin', origin, 'number', (
      select count(*) from countersign.requests r where r.case_id = k.id and r.origin = requests.origin)) end,
    'wish', wish, 'receivedAt', countersign.to_ms(received_at),
    'content', (select content from countersign.texts where case_id = k.id and digest = text_digest)),
    exists (select from countersign.requests where case_id = k.id and handled_at is not null)
  into v_request, v_followed
  from countersign.requests where case_id = k.id and handled_at is null order by arrival limit 1;

  return json_build_object('turn', json_build_object(
    'platform', k.platform, 'channel', k.channel, 'thread', k.thread, 'direct', k.direct,
    'request', v_request, 'hasHistory', v_followed));
end $$;

-- An approved operation takes its resource with its lease, before anything is read.
create function countersign.claim_operation(p_tenant text, c jsonb) returns json
language plpgsql as $$
declare
  o countersign.operations;
  v_holder json;
begin
  select * into o from countersign.operations
  where id = c ->> 'id' and tenant = p_tenant and countersign.to_ms(due_at) <= countersign.to_ms(countersign.now());
  if not found then return '{}'; end if;

  if o.state = 'APPROVED' then
    select json_build_object('id', id, 'unknown', doubted_at is not null) into v_holder from countersign.operations
    where resource_key = o.resource_key and state in ('APPROVED', 'EXECUTING', 'VERIFYING', 'RECONCILIATION_REQUIRED')
      and holds_resource and tenant = p_tenant and target = o.target and id <> o.id
    limit 1;
  end if;

  -- Of two claims that both saw no holder, one_holder_per_resource fails one, which is then run again.
  update countersign.operations set
    lease = c ->> 'lease', due_at = countersign.now() + (c -> 'leaseMs')::float8 * interval '1 ms',
    holds_resource = case when state = 'APPROVED' then v_holder is null else holds_resource end
  where id = o.id;
  return json_build_object('operation', countersign.operation_json(o), 'holder', v_holder);
end $$;

create function countersign.read_operation(p_tenant text, c jsonb) returns json
language plpgsql as $$
begin
  return json_build_object('operation', (
    select countersign.operation_json(o) from countersign.operations o where id = c ->> 'id' and tenant = p_tenant));
end $$;

create function countersign.claim_message(p_tenant text, c jsonb) returns json
language plpgsql as $$
declare
  m countersign.messages;
begin
  update countersign.messages
  set lease = c ->> 'lease', behind = false, due_at = countersign.now() + (c -> 'leaseMs')::float8 * interval '1 ms'
  where id = c ->> 'id' and tenant = p_tenant and (
    countersign.to_ms(due_at) <= countersign.to_ms(countersign.now()) or c ? 'early' and lease is null and due_at is not null)
  returning * into m;
  if not found then return '{}'; end if;
  return json_build_object(
    'message', countersign.message_json(m),
    'operation', (select countersign.operation_json(o) from countersign.operations o where id = m.operation_id));
end $$;

create function countersign.settle_message(p_tenant text, c jsonb) returns json
language plpgsql as $$
declare
  m countersign.messages;
  v_now timestamptz := countersign.now();
  v_retry_at timestamptz := countersign.from_ms((c ->> 'retryAt')::float8);
begin
  update countersign.messages set
    ref = coalesce(c ->> 'ref', ref), drawn_digest = c ->> 'digest', error = c ->> 'error', lease = null,
    tries = case when v_retry_at is null then 0 else tries + 1 end,
    failing_since = case when v_retry_at is not null then coalesce(failing_since, v_now) end,
    due_at = coalesce(v_retry_at, case when behind then v_now end)
  where id = c ->> 'id' and tenant = p_tenant and lease = c ->> 'lease'
    -- Unless a press on an earlier copy has given the message its handle meanwhile.
    and (c -> 'first' = 'true' and ref <> c ->> 'ref') is not true
  returning * into m;

  -- A deliverer that lost its lease may just have drawn an old picture over a newer one.
  if not found then
    update countersign.messages set behind = true, drawn_digest = null, lease = nullif(lease, c ->> 'lease'),
      due_at = case when lease = c ->> 'lease' then v_now else coalesce(due_at, v_now) end
    where id = c ->> 'id' and tenant = p_tenant and operation_id is not null returning * into m;
    -- Or posted it a second time, and that copy must not stay as it is for ever.
    if found and c ->> 'ref' <> coalesce(m.ref, '') then
      insert into countersign.messages (id, tenant, case_id, operation_id, place, body, ref, due_at)
      values (m.id || '-' || (c ->> 'lease'), p_tenant, m.case_id, m.operation_id, m.place, m.body, c ->> 'ref', v_now)
      on conflict do nothing;
    end if;
  end if;
  if m.due_at = v_now then
    return json_build_object('due', array[countersign.work('message', m.id, m.case_id, null, v_now)]);
  end if;
  return '{}';
end $$;

-- A pressed message that is not known is a copy whose posting seemed to fail. It can only be a copy of a picture that
-- was meant for that very place: the card of the action that its button names, or else the alert.
create function countersign.adopt_copy(p_tenant text, c jsonb) returns json
language plpgsql as $$
declare
  m countersign.messages;
  v_picture jsonb;
  v_now timestamptz := countersign.now();
begin
  perform from countersign.messages where case_id = c ->> 'caseId' and ref = c ->> 'ref';
  if found then return '{}'; end if;

  select jsonb_build_object('kind', 'card', 'revision', revision) into v_picture
  from countersign.actions where operation_id = c ->> 'id' and hash = c ->> 'hash';
  select * into m from countersign.messages
  where case_id = c ->> 'caseId' and tenant = p_tenant and case when operation_id = c ->> 'id' then
    body::jsonb @> coalesce(v_picture, '{"kind": "alert"}')
    and place::jsonb - 'direct' = c - '{do,caseId,id,ref,hash}'::text[] end
  order by arrival desc limit 1;
  if not found then return '{}'; end if;

  if m.ref is null then
    update countersign.messages set ref = c ->> 'ref', due_at = coalesce(due_at, v_now) where id = m.id;
    return '{}';
  end if;
  insert into countersign.messages (id, tenant, case_id, operation_id, place, body, ref, due_at)
  values (m.id || '-' || hashtextextended(c ->> 'ref', 0), p_tenant, m.case_id, m.operation_id, m.place, m.body, c ->> 'ref', v_now)
  on conflict do nothing;
  return '{}';
end $$;

-- Commands arrive sorted by case, so that two batches take their locks in the same order.
-- Index scans are forced because a plan cached while a table was small would scan it whole once it is large.
create function countersign.run(p_tenant text, p_commands jsonb) returns json
language plpgsql set enable_seqscan = off set enable_bitmapscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
declare
  c jsonb;
  v_results json[] := '{}';
  v_result json;
begin
  for i in 0 .. jsonb_array_length(p_commands) - 1 loop
    c := p_commands -> i;
    if c ->> 'caseId' is not null then perform countersign.lock_case(c ->> 'caseId'); end if;
    case c ->> 'do'
      when 'receive' then v_result := countersign.receive(p_tenant, c);
      when 'claim_turn' then v_result := countersign.claim_turn(p_tenant, c);
      when 'claim_operation' then v_result := countersign.claim_operation(p_tenant, c);
      when 'read_operation' then v_result := countersign.read_operation(p_tenant, c);
      when 'commit' then v_result := countersign.commit(p_tenant, c);
      when 'add_late_reply' then v_result := countersign.add_late_reply(p_tenant, c);
      when 'claim_message' then v_result := countersign.claim_message(p_tenant, c);
      when 'adopt_copy' then v_result := countersign.adopt_copy(p_tenant, c);
      when 'settle_message' then v_result := countersign.settle_message(p_tenant, c);
      when 'draw' then v_result := '{}';
    end case;
    v_results := v_results || v_result;
  end loop;
  -- The budgets' one lock is taken last, so that whoever holds it waits for no case.
  for i in 0 .. jsonb_array_length(p_commands) - 1 loop
    if p_commands -> i ? 'budget' then v_results[i + 1] := countersign.meter(p_tenant, p_commands -> i, v_results[i + 1]); end if;
  end loop;
  return json_build_object('now', countersign.to_ms(countersign.now()), 'results', v_results);
end $$;
