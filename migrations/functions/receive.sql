-- Files requests, each in the case of its conversation, and makes their work due. A repeated key files nothing.
create or replace function countersign.receive(p_tenant text, p_requests jsonb) returns json[]
language plpgsql as $$
declare
  v_now timestamptz := countersign.now();
  v_opened text[];
  v_cases text[];
  v_filed text[];
  v_due json[];
begin
  p_requests := countersign.unpruned_requests(p_tenant, p_requests);
  -- While processes are replaced one at a time, those of release 0.1 name no lane. A turn can handle any request.
  if p_requests @? '$[*] ? (!exists(@.lane))' then
    select jsonb_agg('{"lane":"turn"}' || r order by n) into p_requests from jsonb_array_elements(p_requests) with ordinality each (r, n);
  end if;
  if p_requests @? '$[*] ? (@.direct == true && @.thread != "")' then
    select jsonb_agg(case when r -> 'direct' = 'true' then r || jsonb_build_object(
      'replyThread', nullif(r ->> 'thread', ''),
      'thread', countersign.case_thread(p_tenant, r ->> 'platform', r ->> 'channel', r ->> 'thread', true)) else r end order by n)
    into p_requests from jsonb_array_elements(p_requests) with ordinality each (r, n);
  end if;

  with asked as (
    select * from jsonb_to_recordset(p_requests) as (
      "newCaseId" text, platform text, channel text, thread text, direct boolean, addressed boolean, lane text)
    where addressed),
  opened as (
    insert into countersign.cases (id, tenant, platform, channel, thread, direct, turn_due_at, command_due_at)
    select "newCaseId", p_tenant, platform, channel, thread, direct is true,
      case when lane = 'turn' then v_now end, case when lane <> 'turn' then v_now end
    from asked order by channel, thread
    on conflict on constraint one_case_per_thread do nothing returning id)
  select coalesce(array_agg(id), '{}'), array_agg(countersign.work(
    case lane when 'turn' then 'turn' else 'command' end, id, id, case lane when 'switch' then lane end, v_now))
  into v_opened, v_due from opened join asked on "newCaseId" = id;

  v_cases := array(
    select case when "newCaseId" = any(v_opened) then "newCaseId" else (
      select id from countersign.cases k
      where (tenant, platform, channel, thread) = (p_tenant, r.platform, r.channel, r.thread)
        and (addressed or (select true from countersign.requests where case_id = k.id and account = r.account limit 1))) end
    from jsonb_to_recordset(p_requests) as r (
      "newCaseId" text, platform text, channel text, thread text, addressed boolean, account text));
  if not v_cases <@ v_opened then
    perform countersign.lock_cases(array(select id from unnest(v_cases) id where id <> all(v_opened)));
  end if;

  with filed as (
    insert into countersign.requests (
      case_id, key, id, tenant, account, outsider, addressed, text_digest, wish, attached, lane, reply_thread)
    select case_id, key, id, p_tenant, account, outsider, addressed, texts #>> '{0,digest}', wish, attached, lane, "replyThread"
    from rows from (unnest(v_cases), jsonb_to_recordset(p_requests) as (
      key text, id text, account text, outsider boolean, addressed boolean, texts jsonb, wish text, attached text,
      lane text, "replyThread" text)) r (case_id)
    where case_id is not null
    on conflict do nothing returning case_id)
  select array(table filed) into v_filed;
  perform countersign.extend_chains(
    p_tenant, array(select case when id = any(v_filed) then id end from unnest(v_cases) id), p_requests);

  -- A worker that holds the lease finds a new request when it commits. A switch does not wait for that: it takes the lease
  -- from any command but a switch on its first try. That command is run again, as it would be anyway once the generation
  -- is raised.
  if not v_filed <@ v_opened then
    with woken as (
      update countersign.cases k set
        turn_due_at = case when lane = 'turn' then v_now else turn_due_at end,
        command_due_at = case when lane <> 'turn' then v_now else command_due_at end,
        command_lease = case when lane = 'turn' then command_lease end
      from rows from (unnest(v_cases), jsonb_to_recordset(p_requests) as (key text, lane text)) r (case_id)
      where id = any(array[case_id]) and (id = any(v_filed) and id <> all(v_opened) and case lane
        when 'turn' then lease is null
        when 'command' then command_lease is null
        else command_lease is null or r.key = (select key from countersign.next_request(k.id, 'command')) end) is true
      returning countersign.work(
        case lane when 'turn' then 'turn' else 'command' end, id, id, case lane when 'switch' then lane end, v_now))
    select v_due || array(table woken) into v_due;
  end if;
  v_due := v_due || countersign.count_requests(p_tenant, v_cases, p_requests);
  return v_due;
end $$;
