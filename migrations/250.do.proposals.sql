-- What was asked for stays as it is, and was more than half of an operation's row, which each step writes anew.
create table countersign.proposals (
  operation_id text collate "C" not null,
  tenant text not null,
  proposal text not null -- personal
);

lock table countersign.operations;
insert into countersign.proposals select id, tenant, proposal from countersign.operations;
alter table countersign.proposals
  add primary key (operation_id),
  add foreign key (operation_id) references countersign.operations on delete cascade;

create or replace view countersign.personal_texts (case_id, content, place) as
  select case_id, content, 'texts.content' from countersign.texts
  union all select case_id, wish, 'requests.wish' from countersign.requests
  union all select case_id, attached, 'requests.attached' from countersign.requests
  union all select case_id, answer, 'requests.answer' from countersign.requests
  union all select case_id, p.proposal, 'proposals.proposal'
    from countersign.proposals p join countersign.operations on id = operation_id
  union all select case_id, progress, 'operations.progress' from countersign.operations
  union all select case_id, canonical, 'actions.canonical' from countersign.actions join countersign.operations on id = operation_id
  union all select case_id, facts, 'actions.facts' from countersign.actions join countersign.operations on id = operation_id
  union all select case_id, sending, 'attempts.sending' from countersign.attempts join countersign.operations on id = operation_id
  union all select case_id, reply, 'attempts.reply' from countersign.attempts join countersign.operations on id = operation_id
  union all select case_id, body, 'messages.body' from countersign.messages
  union all select case_id, name, 'documents.name' from countersign.documents
  union all select case_id, content, 'extracts.content'
    from countersign.documents join countersign.extracts using (tenant, digest, extractor)
  union all select case_id, canonical, 'business_rule_proposals.canonical' from countersign.business_rule_proposals
  union all select case_id, wording, 'business_rule_versions.wording'
    from countersign.business_rule_versions join countersign.business_rules on id = rule_id;

alter table countersign.operations drop column proposal;

update countersign.encryption_passes set position = replace(position, '"operations.proposal"', '"proposals.proposal"');
