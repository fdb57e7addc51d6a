-- Takes a deleted message out of all that a model is shown, and ends its request if that is still waiting or running.
-- Returns the work that is due then. It is safe to repeat.
create or replace function countersign.forget_message(p_tenant text, m jsonb) returns setof json
language plpgsql as $$
declare
  v_direct boolean := (m -> 'direct' = 'true') is true;
  v_thread text := countersign.case_thread(p_tenant, m ->> 'platform', m ->> 'channel', m ->> 'thread', v_direct);
  v_case text;
  v_keys text[];
  v_seen_from timestamptz;
  r countersign.requests;
begin
  if countersign.unpruned_requests(p_tenant, jsonb_build_array(m)) = '[]' then return; end if;
  if m -> 'addressed' = 'true' then
    insert into countersign.cases (id, tenant, platform, channel, thread, direct)
    values (m ->> 'newCaseId', p_tenant, m ->> 'platform', m ->> 'channel', v_thread, v_direct)
    on conflict on constraint one_case_per_thread do nothing;
  end if;
  select id into v_case from countersign.cases
  where (tenant, platform, channel, thread) = (p_tenant, m ->> 'platform', m ->> 'channel', v_thread);
  if not found then return; end if;
  perform countersign.lock_case(v_case);

  select * into r from countersign.requests where case_id = v_case and key = m ->> 'key';
  if r.deleted_at is not null then return; end if;
  if r.id is null then
    -- It may have been no request, and read by a turn as part of the thread.
    select min(at) into v_seen_from from countersign.events
    where case_id = v_case and kind = 'thread' and strpos(body, (m -> 'key')::text) > 0;
    -- Or it may still be on its way. This row, which has no account, makes it a repeat.
    insert into countersign.requests (
      case_id, key, id, tenant, account, outsider, addressed, text_digest, received_at, handled_at, deleted_at, erasure_due)
    select id, m ->> 'key', m ->> 'id', p_tenant, '', false, false, '', created_at, countersign.now(), countersign.now(),
      v_seen_from is not null or exists (select from countersign.documents where case_id = v_case and thread_key = m ->> 'key')
    from countersign.cases where id = v_case;
  else
    v_keys := r.key || array(select key from countersign.requests where case_id = v_case and origin = r.key);
    update countersign.requests set deleted_at = countersign.now(), erasure_due = key = r.key, answer = null, wish = null, attached = null
    where case_id = v_case and key = any(v_keys);
    v_seen_from := r.handled_at;
  end if;

  -- A model that has seen the message may have repeated it in any words, so none of its answers since is shown to it again.
  update countersign.requests set answer = '""'
  where case_id = v_case and lane = 'turn' and answer is not null and handled_at >= v_seen_from - interval '1 ms';
  return query select * from countersign.drop_requests(p_tenant, v_case, v_keys, r.id is null or r.handled_at is not null);
end $$;
