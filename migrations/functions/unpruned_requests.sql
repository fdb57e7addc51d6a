-- Leaves out the requests that were filed in a case which has been pruned since. Until the commit, it also keeps their
-- conversations from being pruned, so a case that the caller finds is still there when it files a request in it.
create or replace function countersign.unpruned_requests(p_tenant text, p_requests jsonb) returns jsonb
language plpgsql as $$
declare
  v_digests uuid[];
begin
  select array_agg(countersign.request_digest(name, key) order by n) into v_digests
  from rows from (jsonb_to_recordset(p_requests) as (platform text, channel text, thread text, direct boolean, key text))
      with ordinality r (platform, channel, thread, direct, key, n),
    countersign.conversation_name(p_tenant, platform, channel, thread, direct) name,
    pg_advisory_xact_lock_shared(hashtextextended(name, 0));

  -- A statement of its own, so that it sees a pruning that the lock has waited for.
  perform from countersign.pruned_requests where digest = any(v_digests);
  if not found then return p_requests; end if;
  return (
    select coalesce(jsonb_agg(request order by n), '[]') from jsonb_array_elements(p_requests) with ordinality each (request, n)
    where not exists (select from countersign.pruned_requests where digest = v_digests[n]));
end $$;
