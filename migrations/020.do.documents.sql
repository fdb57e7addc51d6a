-- What was derived from a file. The file itself stays with its platform.
-- A changed file has another digest and a changed reader another version, so neither finds an old row.
create table countersign.extracts (
  tenant text not null,
  digest text collate "C" not null,
  extractor text collate "C" not null,
  characters integer not null,
  content text not null, -- personal
  primary key (tenant, digest, extractor)
);

-- A file that was posted in a case. Only through such a row does a case reach an extract.
create table countersign.documents (
  case_id text collate "C" not null references countersign.cases,
  request_id text collate "C" not null,
  position integer not null,
  tenant text not null,
  arrival bigint generated always as identity,
  name text not null, -- personal
  digest text collate "C",
  extractor text collate "C",
  -- Why it was not read.
  unread text,
  primary key (case_id, request_id, position),
  constraint read_or_not check ((unread is null) = (digest is not null and extractor is not null))
);
create index documents_of_extract on countersign.documents (tenant, digest);
