-- Does what every commit needs, and keeps nothing of it. Returns a row if Postgres refuses: the SQLSTATE, its message,
-- and the table that was being locked.
create or replace function countersign.try_commit() returns table (code text, message text, relation text)
language plpgsql as $$
begin
  if pg_is_in_recovery() then return query values ('standby', '', ''); return; end if;
  if current_setting('transaction_read_only')::boolean then raise read_only_sql_transaction; end if;
  foreach relation in array '{tenants,cases,requests,operations,proposals,actions,approvals,attempts,messages,events,texts,unsealed,uncounted}'::text[] loop
    execute format('lock table countersign.%I in row exclusive mode', relation);
  end loop;
  begin
    -- A row of an existing table may fit into a page that is already there, and so succeed on a full disk.
    create temporary table countersign_trial on commit drop as select 1 as one;
  exception when insufficient_privilege then
    perform pg_current_xact_id();
  end;
exception when others then
  return query values (sqlstate, sqlerrm, relation);
end $$;
