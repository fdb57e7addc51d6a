-- Names a conversation whether or not it has a case. All threads of a direct conversation share one name.
create or replace function countersign.conversation_name(
  p_tenant text, p_platform text, p_channel text, p_thread text, p_direct boolean) returns text
language sql immutable as $$
  select p_tenant || E'\n' || p_platform || E'\n' || p_channel || E'\n' || case when p_direct then '' else p_thread end
$$;
