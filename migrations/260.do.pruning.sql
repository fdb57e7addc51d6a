-- Pruning removes whole ended cases. Each leaves its seals, and one signed `pruned` event at the end of its chain.

-- The requests of pruned cases, so that one which is delivered again is still known as a repeat.
create table countersign.pruned_requests (digest uuid primary key);

-- What each tenant's pruned operations span, so that a search can say that it may be incomplete.
create table countersign.pruned_periods (
  tenant text primary key,
  last_operation text collate "C" not null,
  last_event_at timestamptz not null
);

-- Without it, the foreign key would read the whole table for each operation that is removed.
create index citations_of_operation on countersign.citations (operation_id);
