-- Moves at most `p_most` rows from `uncounted` into `figures`, and returns how many. Each is counted exactly once.
create or replace function countersign.roll_up(p_tenant text, p_bounds_ms float8[], p_most integer) returns integer
language plpgsql set jit = off as $$
declare
  v_taken countersign.uncounted[];
begin
  if not pg_try_advisory_xact_lock(hashtextextended('figures ' || p_tenant, 0)) then return 0; end if;
  with taken as (
    delete from countersign.uncounted u
    where ctid = any(array(select ctid from countersign.uncounted where tenant = p_tenant limit p_most))
    returning u)
  select array_agg(u) into v_taken from taken;
  if v_taken is null then return 0; end if;

  with seen as (
    select u.*, o.*, u.became in ('COMPLETED', 'FAILED') and o.progress like '%"code":"settled_by_hand"%' as by_hand
    from unnest(v_taken) u, lateral (
      select tool, target, progress, revision, case_id, request_id from countersign.operations where id = u.operation offset 0) o),
  noted as (
    select at, tool, n.* from seen, lateral (
      select outcome, recorded_at from countersign.attempts where operation_id = operation and number = attempt offset 0) a,
      lateral (values ('attempt', outcome, null), ('step', 'send', at - recorded_at)) n (measure, label, took)
    where attempt is not null
    union all
    select at, tool, n.*, null from seen, lateral (values
      ('ended', nullif(became, 'RECONCILIATION_REQUIRED')),
      ('unknown', case when first_doubt then '' end),
      ('by_hand', case when by_hand then became end),
      ('verification', case
        -- A plan is not read back. Its steps are.
        when became = 'COMPLETED' and not by_hand and target <> 'plans' and countersign.took_effect(became, progress) then 'passed'
        when became = 'FAILED' and progress like '%"code":"failure_seen"%' then 'failed'
        when became = 'RECONCILIATION_REQUIRED' and was = 'VERIFYING' then 'timed_out' end)) n (measure, label)
    where attempt is null and label is not null
    union all
    select at, tool, 'step', n.* from seen s, lateral (
      select max(given_at) as approved_at from countersign.approvals where operation_id = operation and revision = s.revision) v,
      lateral (
      select min(recorded_at) as sent_at from countersign.attempts where operation_id = operation and revision = s.revision) a,
      lateral (values
        ('prepare', (select created_at from countersign.actions where operation_id = operation and revision = 1)
          - (select received_at from countersign.requests where case_id = s.case_id and id = s.request_id collate "C")),
        ('approval', approved_at
          - (select created_at from countersign.actions where operation_id = operation and revision = s.revision)),
        -- The wait for a window is no delay. Only a long wait is looked up, so a usual write costs nothing more.
        ('start', case when sent_at - approved_at < interval '1 minute' or not exists (
          select from countersign.events e where e.case_id = s.case_id
            and (e.kind = 'waiting' and countersign.operation_in(e.body) = s.operation
              and e.body like '%"reason":"scheduled"%') is true)
          then sent_at - approved_at end),
        ('verify', case when became = 'COMPLETED' and not by_hand then at - sent_at end)) n (label, took)
    where (became = 'COMPLETED' or became = 'FAILED' and sent_at is not null) and approved_at is not null and took is not null)
  insert into countersign.figures as f (tenant, grain, since, measure, label, tool, bucket, count, total_ms)
  select p_tenant, grain, since, measure, label,
    case when measure = 'attempt' or grain = 'ever' and took is null then tool else '' end,
    -- A bound belongs to the bucket below it, as in Prometheus.
    case when took is null then 0 else width_bucket(ms - 0.001, p_bounds_ms) end, count(*), sum(ms)
  from noted, lateral (select greatest(date_part('epoch', took) * 1000, 0) as ms) t, lateral (values
    ('hour', date_trunc('hour', at, 'UTC')), ('day', date_trunc('day', at, 'UTC')), ('ever', to_timestamp(0))) g (grain, since)
  group by 2, 3, 4, 5, 6, 7
  on conflict (tenant, grain, since, measure, label, tool, bucket)
  do update set count = f.count + excluded.count, total_ms = f.total_ms + excluded.total_ms;

  delete from countersign.figures
  where tenant = p_tenant and grain = 'hour' and since < countersign.now() - interval '48 hours';
  return cardinality(v_taken);
end $$;
