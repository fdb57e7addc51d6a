import type { Card } from '../cards/card.ts';
import { MOST_IN_LIST, myRequestsCard, waitingCard } from '../cards/wording/lists.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { awaits } from '../policy/awaited.ts';
import { listAwaiting, listRequestedBy } from '../store/lists.ts';
import type { Person } from '../value/person.ts';

/** Some drop out: a card that has just expired, or one from which a single one of its rules bars the person. */
const AWAITING_READ = 4 * MOST_IN_LIST;

export async function myRequests({ db }: Gateway, person: Person): Promise<Card> {
  return myRequestsCard(await listRequestedBy(db, person.id, MOST_IN_LIST + 1), db.now());
}

export async function waitingFor({ db }: Gateway, person: Person): Promise<Card> {
  const operations = await listAwaiting(db, person, AWAITING_READ);
  const now = db.now();
  return waitingCard(
    operations.filter((operation) => awaits(operation, person, now)),
    now,
  );
}
