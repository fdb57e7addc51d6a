-- Changes with each start of the server, in a copy of the database, and when a dump is loaded. Any role may read it.
-- Each batch asks, and a function in plain SQL would be planned anew each time.
create or replace function countersign.server_identity() returns text
language plpgsql stable as $$
begin
  return concat_ws(' ', extract(epoch from pg_postmaster_start_time()),
    (select oid from pg_database where datname = current_database()), 'countersign.writers'::regclass::oid);
end $$;
