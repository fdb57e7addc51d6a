-- Why a case must stay, if there is a reason. `PruningTerms` in the source describes `q`.
create or replace function countersign.objection_to_pruning(k countersign.cases, q jsonb) returns text
language plpgsql stable set enable_seqscan = off set jit = off as $$
declare
  v_cutoff timestamptz := countersign.from_ms((q -> 'cutoff')::float8);
  v_recently timestamptz := countersign.in_ms(-(q -> 'recentlyMs')::float8);
  -- An erasure does not count, or `retention` would put the pruning off by a whole period.
  v_last timestamptz := coalesce(
    (select at from countersign.events where case_id = k.id and kind <> 'erased' order by seq desc limit 1), k.created_at);
begin
  if v_last >= v_cutoff then return 'recent'; end if;
  return coalesce(
    countersign.objection_to_erasing(k.id),
    case
      when exists (select from countersign.requests where case_id = k.id and erasure_due) then 'answering'
      -- A request that is being read may be about to use the text of one of this case's files.
      when exists (select from countersign.documents where case_id = k.id) and exists (
        select from countersign.cases other join countersign.requests on case_id = other.id
        where other.tenant = k.tenant and other.due_at is not null and handled_at is null and attached is not null) then 'busy'
      when exists (
        select from countersign.business_rules r where case_id = k.id and (
          countersign.rule_is_needed(r) or not deleted and expires_at >= v_cutoff
          or exists (select from countersign.business_rule_versions where rule_id = r.id and at >= v_cutoff))) then 'rule'
    end,
    (select min(case
        when exists (
          select from countersign.tallies t where t.operation_id = o.id
            and o.updated_at >= countersign.in_ms(-(q -> 'totals' -> t.name)::float8)) then 'total'
        when o.updated_at >= v_recently then 'repeat'
        when o.updated_at >= countersign.from_ms((q -> 'plannedTools' -> o.tool)::float8) then 'compared'
      end)
     from countersign.operations o where case_id = k.id and countersign.took_effect(state, progress)));
end $$;
