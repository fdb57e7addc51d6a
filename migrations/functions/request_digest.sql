-- What `pruned_requests` keeps of a request: 128 bits of a digest of its conversation's name and its key.
create or replace function countersign.request_digest(p_conversation text, p_key text) returns uuid
language sql stable as $$
  select left(encode(sha256(convert_to(p_conversation || E'\n' || p_key, 'UTF8')), 'hex'), 32)::uuid
$$;
