-- The operation that a caller's request joins: the one that its key stands for or, without a key, an equal one that is open
-- or unknown. One that has ended and may have run before a rollback stays unknown for good, so it is joined for a week.
create or replace function countersign.earlier_operation(p_tenant text, p_asked jsonb) returns text
language plpgsql as $$
begin
  if p_asked ? 'keyHash' then
    return (select operation_id from countersign.caller_keys where tenant = p_tenant and key_hash = p_asked ->> 'keyHash');
  end if;
  return (
    select min(operation_id) from countersign.caller_inputs i
    where input_hash = any(array(select jsonb_array_elements_text(p_asked -> 'inputHashes')))
      and (
        select tenant = p_tenant and (not countersign.has_ended(state) or (
          state <> 'COMPLETED' and progress like '%"rolledBackAt":%' and updated_at > countersign.now() - interval '7 days'))
        from countersign.operations where id = i.operation_id));
end $$;
