-- Writes operations whose versions and leases have been checked.
create or replace function countersign.write_operations(p_tenant text, p_writes jsonb) returns void
language plpgsql as $$
begin
  if p_writes @? '$[*].first' then
    insert into countersign.operations (
      id, tenant, case_id, request_id, requester, tool, target, plan_id, state, version, revision, progress,
      resource_key, held_up_at, due_at, wanted, not_wanted, address, record_key, alias_key, change_key, search_words)
    select id, p_tenant, "caseId", first ->> 'requestId', first ->> 'requester', first ->> 'tool', target,
      plan ->> 'partOf', state, 1, revision, progress,
      "resourceKey", countersign.from_ms("heldUpAt"), countersign.from_ms("dueAt"), wanted, "notWanted",
      keys ->> 'address', keys ->> 'recordKey', keys ->> 'aliasKey', keys ->> 'changeKey', words::tsvector
    from jsonb_to_recordset(p_writes) as (
      id text, "caseId" text, first jsonb, target text, plan jsonb, state text, revision integer, progress text,
      "resourceKey" text, "heldUpAt" float8, "dueAt" float8, wanted text[], "notWanted" text[], keys jsonb, words text)
    where first is not null;
    insert into countersign.proposals (operation_id, tenant, proposal)
    select id, p_tenant, first ->> 'proposal' from jsonb_to_recordset(p_writes) as (id text, first jsonb) where first is not null;
  end if;

  if p_writes @? '$[*] ? (@.version > 0)' then
    update countersign.operations o set
      state = w.state, version = o.version + 1, revision = w.revision, progress = w.progress, target = w.target,
      resource_key = "resourceKey", holds_resource = "holdsResource", look_only = "lookOnly", alert = w.alert,
      doubted_at = countersign.from_ms("doubtedAt"), held_up_at = countersign.from_ms("heldUpAt"),
      wanted = w.wanted, not_wanted = "notWanted", withdrawn = withdrawn or (plan ? 'withdrawn') is true,
      address = coalesce(keys ->> 'address', address), record_key = coalesce(keys ->> 'recordKey', record_key),
      alias_key = case when keys is null then alias_key else keys ->> 'aliasKey' end,
      change_key = coalesce(keys ->> 'changeKey', change_key),
      search_words = coalesce(words::tsvector, search_words),
      deciders = case when decision is null then deciders else deciders || (decision ->> 'by') end,
      decided_at = coalesce(countersign.from_ms((decision -> 'at')::float8), decided_at),
      scheduled_for = countersign.from_ms("scheduledFor"),
      updated_at = countersign.now(), lease = case when "keepLeaseMs" is not null then lease end,
      due_at = coalesce(countersign.in_ms("keepLeaseMs"), countersign.from_ms("dueAt"))
    from jsonb_to_recordset(p_writes) as w (
      id text, version integer, state text, revision integer, progress text, target text, "resourceKey" text,
      "holdsResource" boolean, "lookOnly" boolean, alert text, "doubtedAt" float8, "heldUpAt" float8, wanted text[],
      "notWanted" text[], plan jsonb, keys jsonb, "keepLeaseMs" float8, "dueAt" float8, words text, decision jsonb,
      "scheduledFor" float8)
    where w.version > 0 and o.id = any(array[w.id]);
  end if;

  -- Those who approved a plan have decided the steps that it covers.
  if p_writes @? '$[*].underPlan' then
    update countersign.operations o set under_plan = "underPlan", (deciders, decided_at) = (
      select o.deciders || array_agg(person order by given_at), greatest(o.decided_at, max(given_at))
      from countersign.approvals where operation_id = any(array[o.plan_id]) and (action_hash = "underPlan") is true)
    from jsonb_to_recordset(p_writes) as w (id text, "underPlan" text)
    where o.id = any(array[w.id]) and "underPlan" is not null and "underPlan" is distinct from under_plan;
  end if;
end $$;
