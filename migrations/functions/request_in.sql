-- The request that an event's body is about, if any.
create or replace function countersign.request_in(body text) returns text
language sql immutable as $$ select nullif(split_part(split_part(body, '"request":"', 2), '"', 1), '') $$;
