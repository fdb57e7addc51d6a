-- The agent's view of a case, turns that follow up on an operation, and the daily budgets of model tokens.

-- Newest first. Sorting is off because the planner takes every case for a short one, and would read a long one whole.
create function countersign.conversation(p_tenant text, p_case text, p_limit integer, p_words text[])
returns table (account text, content text, answer text)
language sql stable set enable_sort = off set jit = off as $$
  select account, content, answer from countersign.requests r
  left join lateral (
    select content from countersign.texts
    where case_id = r.case_id and digest = r.text_digest and r.origin is null limit 1) t on true
  where r.tenant = p_tenant and r.case_id = p_case and answer is not null
    and not exists (select from unnest(p_words) word where strpos(lower(concat(content, answer)), lower(word)) = 0)
  order by arrival desc limit p_limit
$$;

-- Files a request to go on, in the name and the words of the one that a person made. The caller holds the case's lock.
create function countersign.follow_up(p_tenant text, p_case text, f jsonb) returns json[]
language plpgsql as $$
declare
  v_origin text := f ->> 'origin';
  v_due timestamptz := countersign.now() + coalesce((f ->> 'waitMs')::float8, 0) * interval '1 ms';
  v_running bigint;
begin
  if f ? 'afterRequest' then
    perform from countersign.operations
    where case_id = p_case and request_id = f ->> 'afterRequest'
      and state not in ('COMPLETED', 'FAILED', 'REJECTED', 'CANCELLED', 'EXPIRED');
    if found then return '{}'; end if;
  end if;

  -- One that has not begun will see this news too. One that is running may have read the case before it.
  select min(arrival) into v_running from countersign.requests
  where case_id = p_case and handled_at is null and (select lease is not null from countersign.cases where id = p_case);
  perform from countersign.requests
  where case_id = p_case and origin = v_origin and handled_at is null and arrival > coalesce(v_running, 0);
  if not found then
    insert into countersign.requests (case_id, key, id, tenant, account, outsider, addressed, text_digest, origin)
    select p_case, f ->> 'key', f ->> 'id', p_tenant, account, outsider, false, text_digest, v_origin
    from countersign.requests where case_id = p_case and key = v_origin
      and (select count(*) from countersign.requests where case_id = p_case and origin = v_origin) < (f -> 'most')::integer
    on conflict do nothing;
    if not found then return '{}'; end if;
  end if;

  update countersign.cases set due_at = least(due_at, v_due) where id = p_case and lease is null;
  if not found or f ? 'waitMs' then return '{}'; end if;
  return array[countersign.work('turn', p_case, p_case, null, v_due)];
end $$;

-- One row for each chat account, and one with an empty account for the tenant. `held` is what running turns may yet use.
create table countersign.model_spend (
  tenant text not null,
  account text not null,
  person text,
  day date not null,
  spent bigint not null,
  held bigint not null,
  -- On the tenant's row: the last day on which its budget turned a call away, and the budget then.
  short_on date,
  short_of bigint,
  primary key (tenant, account)
) with (fillfactor = 50);
create index model_spend_of_person on countersign.model_spend (tenant, person);

-- Adds the budget's part to a command's result: an advance with a claim, more on a draw, and the bill with a commit.
-- A turn's hold is kept on its case, so whoever takes over a dead turn takes over its hold.
create function countersign.meter(p_tenant text, c jsonb, p_result json) returns json
language plpgsql as $$
declare
  b jsonb := c -> 'budget';
  v_today date := countersign.now() at time zone 'UTC';
  v_account text := coalesce(b ->> 'account', (p_result #>> '{turn,platform}') || ':' || (p_result #>> '{turn,request,account}'));
  v_person text := b ->> 'person';
  v_want bigint := b ->> 'want';
  v_spent bigint := coalesce((b ->> 'spent')::bigint, 0);
  v_had bigint;
  v_hold bigint;
  v_refusal text;
  own record;
  whole record;
begin
  if v_account is null then return p_result; end if;
  perform pg_advisory_xact_lock(hashtextextended('model spend ' || p_tenant, 0));
  select held_tokens, held_tokens into v_had, v_hold from countersign.cases where id = c ->> 'caseId';

  if c ->> 'do' = 'commit' then
    -- A turn whose commit was refused has spent its tokens all the same, and its hold is the next try's.
    if p_result ->> 'objection' is null then v_hold := 0; end if;
  else
    if v_person is null then
      select person into v_person from countersign.model_spend where tenant = p_tenant and account = v_account;
    end if;
    select (b ->> 'perPerson')::bigint - coalesce(sum(spent), 0) as rest, coalesce(sum(held), 0) as held into own from (
      select account, day, spent, held from countersign.model_spend where tenant = p_tenant and account = v_account
      union select account, day, spent, held from countersign.model_spend where tenant = p_tenant and person = v_person) accounts
    where day = v_today;
    select (b ->> 'perTenant')::bigint - coalesce(sum(spent), 0) as rest, coalesce(sum(held), 0) as held into whole
    from countersign.model_spend where tenant = p_tenant and account = '' and day = v_today;

    v_refusal := case
      when v_want > whole.rest then 'tenant'
      when v_want > own.rest then 'person'
      -- Advances are guesses, so they may take only half of what is left.
      when c ->> 'do' = 'claim_turn' and ((own.held + v_want) * 2 > own.rest or (whole.held + v_want) * 2 > whole.rest) then 'busy'
      when v_want - v_had > least(own.rest - own.held, whole.rest - whole.held) then 'busy'
      when not exists (select from countersign.cases where id = c ->> 'caseId' and lease = c ->> 'lease') then 'busy'
    end;
    if v_refusal is null then v_hold := greatest(v_had, v_want); end if;
    -- A turn without an advance may still be small enough, so only a refused draw counts.
    if v_refusal = 'tenant' and c ->> 'do' = 'draw' then
      insert into countersign.model_spend (tenant, account, day, spent, held, short_on, short_of)
      values (p_tenant, '', v_today, 0, 0, v_today, (b ->> 'perTenant')::bigint)
      on conflict (tenant, account) do update set short_on = v_today, short_of = excluded.short_of;
    end if;
  end if;

  if v_hold <> v_had then update countersign.cases set held_tokens = v_hold where id = c ->> 'caseId'; end if;
  if v_hold <> v_had or v_spent > 0 then
    insert into countersign.model_spend as s (tenant, account, person, day, spent, held)
    values
      (p_tenant, v_account, v_person, v_today, v_spent, greatest(v_hold - v_had, 0)),
      (p_tenant, '', null, v_today, v_spent, greatest(v_hold - v_had, 0))
    on conflict (tenant, account) do update set
      person = coalesce(excluded.person, s.person), day = v_today,
      spent = case when s.day = v_today then s.spent else 0 end + v_spent,
      held = greatest(case when s.day = v_today then s.held else 0 end + v_hold - v_had, 0);
  end if;

  if c ->> 'do' = 'commit' then return p_result; end if;
  return json_build_object(
    'turn', p_result -> 'turn', 'cover', json_build_object('tokens', v_hold, 'person', v_person, 'refusal', v_refusal));
end $$;
