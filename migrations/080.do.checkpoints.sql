-- Signed checkpoints over the cases' chains.

-- Each commit leaves its case's new head here, and a checkpoint takes those that it can see. A position in a sequence
-- would not do: a commit that comes late would land behind it. There is no index, so that a commit pays almost nothing.
create table countersign.unsealed (
  tenant text not null,
  case_id text collate "C" not null,
  seq integer not null,
  hash text not null,
  at timestamptz not null default countersign.now()
);

create table countersign.checkpoints (
  tenant text not null,
  number integer not null,
  body text not null,
  signature text not null,
  posted_at timestamptz,
  primary key (tenant, number)
);
create index checkpoints_posted on countersign.checkpoints (tenant, posted_at) where posted_at is not null;

-- The head that a checkpoint found a case at. The checkpoint signs a digest of all its seals.
create table countersign.seals (
  case_id text collate "C" not null,
  seq integer not null,
  tenant text not null,
  checkpoint integer not null,
  hash text not null,
  primary key (case_id, seq)
);

create trigger append_only before delete or truncate or update of tenant, number, body, signature
  on countersign.checkpoints execute function countersign.refuse_change();
create trigger append_only before update or delete or truncate on countersign.seals
  execute function countersign.refuse_change();
