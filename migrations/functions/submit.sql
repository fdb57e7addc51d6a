-- Takes callers' requests. Each is a commit with its `asked` part. A repeat is answered with its `earlier` operation, and
-- one over the limit with `limitedUntil`; neither writes anything. Any other opens a case of its own and is committed.
create or replace function countersign.submit(p_tenant text, p_commits jsonb) returns json[]
language plpgsql as $$
declare
  v_now timestamptz := countersign.now();
  v_commit jsonb;
  v_asked jsonb;
  v_earlier text;
  v_until timestamptz;
  v_new jsonb := '[]';
  v_rows json[];
begin
  -- One caller's requests take turns, also between processes, so two equal ones cannot both find nothing.
  perform countersign.lock_cases(array(
    select p_tenant || ' ' || (c #>> '{asked,account}') from jsonb_array_elements(p_commits) c));

  for v_commit in select jsonb_array_elements(p_commits) loop
    v_asked := v_commit -> 'asked';
    v_earlier := countersign.earlier_operation(p_tenant, v_asked);
    if v_earlier is not null then
      v_rows := v_rows || countersign.answer(v_commit ->> 'subject', 'earlier', v_earlier);
      continue;
    end if;

    insert into countersign.request_counts as c (tenant, account, count, until)
    values (p_tenant, 'none:' || (v_asked ->> 'account'), 1, countersign.in_ms((v_asked #> '{limit,periodMs}')::float8))
    on conflict (tenant, account) do update set
      count = 1 + case when c.until > v_now then c.count else 0 end,
      until = case when c.until > v_now then least(c.until, excluded.until) else excluded.until end
    returning case when count > (v_asked #> '{limit,most}')::integer then until end into v_until;
    if v_until is null then
      v_new := v_new || v_commit;
    else
      v_rows := v_rows || countersign.answer(v_commit ->> 'subject', 'limitedUntil', countersign.to_ms(v_until));
    end if;
  end loop;
  if v_new = '[]' then return v_rows; end if;

  insert into countersign.cases (id, tenant, platform, channel, thread)
  select "caseId", p_tenant, 'none', '', "caseId" from jsonb_to_recordset(v_new) as ("caseId" text);
  insert into countersign.requests (case_id, key, id, tenant, account, outsider, addressed, text_digest, lane, handled_at)
  select "caseId", asked ->> 'requestId', asked ->> 'requestId', p_tenant, asked ->> 'account', false, true,
    texts #>> '{0,digest}', 'command', v_now
  from jsonb_to_recordset(v_new) as ("caseId" text, asked jsonb, texts jsonb);
  v_rows := v_rows || countersign.commit(p_tenant, v_new);

  insert into countersign.caller_keys (tenant, key_hash, operation_id)
  select p_tenant, asked ->> 'keyHash', operations #>> '{0,id}'
  from jsonb_to_recordset(v_new) as (asked jsonb, operations jsonb) where asked ? 'keyHash';
  insert into countersign.caller_inputs (operation_id, input_hash)
  select operations #>> '{0,id}', asked #>> '{inputHashes,-1}'
  from jsonb_to_recordset(v_new) as (asked jsonb, operations jsonb) where asked ? 'inputHashes';
  return v_rows;
end $$;
