-- The operation that a caller's key stands for. A row outlives its operation, so that no key is ever used twice.
create table countersign.caller_keys (
  tenant text not null,
  key_hash text collate "C" not null,
  operation_id text collate "C" not null,
  primary key (tenant, key_hash)
);

-- What each caller's operation asks for, as a digest under a data key, so that an equal request can join it.
create table countersign.caller_inputs (
  operation_id text collate "C" primary key references countersign.operations on delete cascade,
  input_hash text collate "C" not null
);
create index caller_inputs_by_hash on countersign.caller_inputs (input_hash);

-- A session with a name is a token for a person's own agent.
alter table countersign.sessions
  add column agent_name text,
  add column created_at timestamptz;
