-- The operation that an event's body is about, if any.
create or replace function countersign.operation_in(body text) returns text
language sql immutable as $$ select nullif(split_part(split_part(body, '"operation":"', 2), '"', 1), '') $$;
