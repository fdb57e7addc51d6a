-- `p_batch` has the `cases` to lock, and `groups` of commands that are of one kind and on different subjects. Starting
-- a statement costs more than a row does, so each statement serves a whole group. Returns each group's rows.
--
-- Plans are kept for the life of a connection, and one that suited an empty table must not read a large one whole.
-- So a statement is left a single way to its rows: the settings below rule out scans, a join names its key as
-- `= any(array[…])`, which only an index on that key can serve, and `is true` hides other conditions from the planner.
-- A key's second column takes a plain `=`, since before Postgres 17 an `any` there may be left to a filter.
create or replace function countersign.run(p_tenant text, p_batch jsonb) returns json
language plpgsql
set plan_cache_mode = force_generic_plan set jit = off
set enable_seqscan = off set enable_bitmapscan = off set cpu_index_tuple_cost = 10 as $$
declare
  v_commands jsonb;
  v_rows json[];
  v_results json[];
begin
  perform countersign.lock_cases(cases) from jsonb_to_record(p_batch) as (cases text[]) where cases <> '{}';
  for i in 0 .. jsonb_array_length(p_batch -> 'groups') - 1 loop
    v_commands := p_batch #> array['groups', i::text, 'commands'];
    case p_batch #>> array['groups', i::text, 'do']
      when 'receive' then v_rows := countersign.receive(p_tenant, v_commands);
      when 'adopt_copy' then v_rows := countersign.adopt_copy(p_tenant, v_commands);
      when 'settle_message' then v_rows := countersign.settle_message(p_tenant, v_commands);
      when 'commit' then v_rows := countersign.commit(p_tenant, v_commands);
      when 'submit' then v_rows := countersign.submit(p_tenant, v_commands);
      when 'add_late_reply' then v_rows := countersign.add_late_reply(p_tenant, v_commands);
      when 'read_operation' then v_rows := countersign.read_operation(p_tenant, v_commands);
      when 'claim_turn' then v_rows := countersign.claim_turn(p_tenant, v_commands);
      when 'claim_operation' then v_rows := countersign.claim_operation(p_tenant, v_commands);
      when 'claim_message' then v_rows := countersign.claim_message(p_tenant, v_commands);
      when 'bill' then v_rows := countersign.bill(p_tenant, v_commands);
      when 'draw' then v_rows := countersign.draw(p_tenant, v_commands, false);
      when 'advance' then v_rows := countersign.draw(p_tenant, v_commands, true);
    end case;
    v_results := v_results || coalesce(to_json(v_rows), '[]');
  end loop;
  return json_build_object('now', countersign.to_ms(countersign.now()), 'results', v_results);
end $$;
