-- The shop's own tables, which postgres.yml works on. Countersign adds none.
create table orders (
  id bigint primary key,
  customer text not null,
  status text not null check (status in ('held', 'open', 'shipped')),
  country text not null,
  total numeric(12, 2) not null,
  placed_at timestamptz not null default now()
);

create table credits (
  id bigint generated always as identity primary key,
  order_id bigint not null unique references orders,
  amount numeric(12, 2) not null,
  reference text not null
);
