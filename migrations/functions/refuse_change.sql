-- The trigger that keeps the record's tables append-only.
create or replace function countersign.refuse_change() returns trigger language plpgsql as $$
begin
  -- Only `erase_case` and `replace_encrypted` set these, and only for their own transaction.
  if tg_op = 'UPDATE' and (current_setting('countersign.encrypting', true) = tg_table_name
    or current_setting('countersign.erasing', true) = 'on'
      and tg_table_name in ('actions', 'approvals', 'attempts', 'business_rule_versions')) then
    return new;
  end if;
  -- Only `prune_cases` sets this. Whoever else does so has no signed event to show for what is gone.
  if tg_op = 'DELETE' and current_setting('countersign.pruning', true) = 'on'
    and tg_table_name in ('events', 'actions', 'approvals', 'attempts', 'business_rule_versions') then
    return old;
  end if;
  raise exception 'countersign.% is part of the record and cannot be changed', tg_table_name;
end $$;
