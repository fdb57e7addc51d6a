-- Stores values of one `table.column` under another data key, and returns how many. It waits for no lock, and leaves out a row
-- that has changed since it was read. An operation's search words are digests under the old key, so they go, and are made anew.
create or replace function countersign.replace_encrypted(p_tenant text, p_column text, p_changes jsonb) returns integer
language plpgsql set enable_seqscan = off set jit = off as $$
declare
  v_table text := split_part(p_column, '.', 1);
  v_replaced integer;
begin
  if v_table = 'proposals' then
    with cleared as (
      update countersign.operations set search_words = null
      where (tenant = p_tenant) is true and id = any(array(
        select id from countersign.operations
        where id = any(array(select change #>> '{primaryKey,0}' from jsonb_array_elements(p_changes) change))
        for no key update skip locked))
      returning id)
    select jsonb_agg(change) into p_changes from jsonb_array_elements(p_changes) change
    where change #>> '{primaryKey,0}' in (table cleared);
  end if;
  perform set_config('countersign.encrypting', v_table, true);
  execute format(
    'with changes as (select * from jsonb_to_recordset($2) as (at tid, version text, value text))
     update countersign.%1$I t set %2$I = c.value from changes c
     where t.ctid = any(array(
         select ctid from countersign.%1$I where ctid = any(array(select at from changes)) for no key update skip locked))
       and (t.tenant = $1) is true and t.ctid::text = c.at::text and t.xmin::text = c.version',
    v_table, split_part(p_column, '.', 2))
  using p_tenant, p_changes;
  get diagnostics v_replaced = row_count;
  return v_replaced;
end $$;
