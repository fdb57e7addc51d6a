-- Removes these cases, and returns for each why it stays, or null. Each comes with the head at which its chain was
-- checked, and with the signed event that takes the chain's place. It waits for no case that is in use.
create or replace function countersign.prune_cases(p_tenant text, p_cases jsonb, q jsonb) returns text[]
language plpgsql set enable_seqscan = off set jit = off as $$
declare
  v_objections text[] := '{}';
  v_objection text;
  v_cases text[] := '{}';
  v_operations text[];
  v_rules text[];
  v_digests text[];
  k countersign.cases;
  c record;
begin
  -- Another config may have a longer running total, or no pruning at all.
  perform from countersign.tenants where tenant = p_tenant and config_digest <> q ->> 'configDigest';
  if found then return array_fill('lagging'::text, array[jsonb_array_length(p_cases)]); end if;
  perform set_config('countersign.pruning', 'on', true);

  for c in select * from jsonb_to_recordset(p_cases) as (id text, seq integer, hash text, "lastAt" float8, events jsonb) loop
    select * into k from countersign.cases where id = c.id and tenant = p_tenant for update skip locked;
    -- The first lock is that of `lock_case`, and the second that of `unpruned_requests`.
    if not found or not pg_try_advisory_xact_lock(hashtextextended(k.id, 0)) or not pg_try_advisory_xact_lock(
      hashtextextended(countersign.conversation_name(p_tenant, k.platform, k.channel, k.thread, k.direct), 0)) then
      v_objections := v_objections || 'busy'::text;
      continue;
    end if;
    -- A rule can be renewed from another case.
    perform from countersign.business_rules where case_id = k.id order by id for update;
    v_objection := coalesce(countersign.objection_to_pruning(k, q), case when c.hash is distinct from (
      select hash from countersign.events where case_id = k.id order by seq desc limit 1) then 'busy' end);
    v_objections := v_objections || v_objection;
    continue when v_objection is not null;

    v_cases := v_cases || k.id;
    insert into countersign.pruned_requests
    select countersign.request_digest(countersign.conversation_name(p_tenant, k.platform, k.channel, k.thread, k.direct), key)
    from countersign.requests where case_id = k.id and origin is null on conflict do nothing;
    continue when c.hash is null;
    perform countersign.append_events(p_tenant, k.id, c.events, '[]');
    delete from countersign.events where case_id = k.id and seq <= c.seq;
  end loop;

  v_operations := array(select id from countersign.operations where case_id = any(v_cases));
  v_rules := array(select id from countersign.business_rules where case_id = any(v_cases));
  v_digests := array(select digest from countersign.documents where case_id = any(v_cases));

  delete from countersign.citations where operation_id = any(v_operations) or rule_id = any(v_rules);
  delete from countersign.business_rule_versions where rule_id = any(v_rules);
  delete from countersign.business_rules where id = any(v_rules);
  delete from countersign.business_rule_proposals where case_id = any(v_cases);
  delete from countersign.tallies where operation_id = any(v_operations);
  delete from countersign.attempts where operation_id = any(v_operations);
  delete from countersign.approvals where operation_id = any(v_operations);
  delete from countersign.actions where operation_id = any(v_operations);
  delete from countersign.messages where case_id = any(v_cases);
  delete from countersign.operations where id = any(v_operations);
  delete from countersign.documents where case_id = any(v_cases);
  delete from countersign.extracts e where tenant = p_tenant and digest = any(v_digests) and not exists (
    select from countersign.documents where (tenant, digest, extractor) = (e.tenant, e.digest, e.extractor));
  delete from countersign.texts where case_id = any(v_cases);
  delete from countersign.requests where case_id = any(v_cases);
  delete from countersign.cases where id = any(v_cases);
  perform set_config('countersign.pruning', '', true);

  if v_operations <> '{}' then
    insert into countersign.pruned_periods as p (tenant, last_operation, last_event_at)
    select p_tenant, (select max(id collate "C") from unnest(v_operations) id), countersign.from_ms(max("lastAt"))
    from jsonb_to_recordset(p_cases) as (id text, "lastAt" float8) where id = any(v_cases)
    on conflict (tenant) do update set
      last_operation = greatest(p.last_operation, excluded.last_operation),
      last_event_at = greatest(p.last_event_at, excluded.last_event_at);
  end if;
  return v_objections;
end $$;
