import type { Database } from './database.ts';
import type { Lease } from './leases.ts';

/** Tokens a day. */
export interface Limits {
  readonly perPerson: number;
  readonly perTenant: number;
}

/** What is held for a turn, of both budgets. */
export interface Cover {
  readonly tokens: number;
  /** Whose budget the account was counted under. Null before its first bill. */
  readonly person: string | null;
  /** `busy` means that running turns hold what is left. */
  readonly refusal: 'person' | 'tenant' | 'busy' | null;
}

export interface Spender {
  /** As `platform:account`. */
  readonly account: string;
  readonly person: string | undefined;
}

export interface Bill extends Spender {
  readonly spent: number;
}

/** Raises a running turn's hold to `want`, if both budgets have that much. */
export async function drawTokens(
  db: Database,
  lease: Lease,
  budget: Limits & Spender & { readonly want: number },
): Promise<Cover> {
  return (await db.run<{ cover: Cover }>({ do: 'draw', ...lease.terms(), budget })).cover;
}

/** Whether the tenant's budget has turned a call away today, and has not been raised since. */
export async function hasRunShort(db: Database, { perTenant }: Limits): Promise<boolean> {
  const rows = await db.query(
    `select from countersign.model_spend
     where tenant = $1 and account = '' and short_on = (countersign.now() at time zone 'UTC')::date and short_of >= $2`,
    perTenant,
  );
  return rows.length > 0;
}
