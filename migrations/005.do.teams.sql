-- Where Teams serves each conversation, so that any process can post there at any time.
-- The bot's token is sent to these addresses, so they are taken only from authenticated activities.
create table countersign.teams_conversations (
  tenant text not null,
  conversation text not null,
  is_channel boolean not null,
  service_url text not null,
  noted_at timestamptz not null default countersign.now(),
  primary key (tenant, conversation)
);
create index teams_conversations_latest on countersign.teams_conversations (tenant, noted_at);

-- A form takes the place of a card on one person's screen, and the card is found again by its handle.
create index messages_in_teams on countersign.messages (tenant, ref) where ref like 'teams %';
