-- Each event's body has these ids already, and no index needs them. `operation_in` and `request_in` read them there.
alter table countersign.events drop column operation_id, drop column request_id;
