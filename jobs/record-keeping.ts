import { CheckpointPublisher } from '../src/audit/checkpoint-publisher.ts';
import { CheckpointWriter } from '../src/audit/checkpoint-writer.ts';
import { eraseDeletedMessages } from '../src/audit/deleted-messages.ts';
import { applyRetention } from '../src/audit/erase.ts';
import { HOUR, SECOND } from '../src/core/value/duration.ts';
import { channelPlaces, type Gateway, prune } from '../src/gateway/index.ts';
import type { Every } from './timer.ts';

/** How late a checkpoint can be, and the erasure of a message that was deleted in the chat. */
const POLL_EVERY_MS = 10 * SECOND;
/** A round reads every old case, and periods are counted in days. */
const ERASE_EVERY_MS = 6 * HOUR;

/** Seals the record, takes the checkpoints outside, erases what is old or deleted and prunes, until the gateway's `stopping` signal. */
export function keepRecord(gateway: () => Gateway, lags: () => boolean, every: Every): void {
  const { db, key, log, stopping, config } = gateway();
  const sealer = new CheckpointWriter(db, gateway());
  const witness = new CheckpointPublisher(db, log);
  const pollEveryMs = Math.min(POLL_EVERY_MS, config.audit.sealWithinMs);
  let starting = true;

  void every(pollEveryMs, async () => {
    if (lags()) return;
    const { audit, reconciliation } = gateway().config;
    // Only at the start, or two processes that sign with different keys would answer each other for ever.
    const handover = starting && (await sealer.isHandoverDue());
    if (handover || (await sealer.isDue(audit.sealWithinMs))) await sealer.seal();
    starting = false;
    await witness.attend(audit, channelPlaces(gateway(), audit.channel ?? reconciliation?.channel));
  });

  void every(pollEveryMs, async () => {
    if (!lags()) await eraseDeletedMessages(db, key);
  });

  const mustStop = (): boolean => stopping.aborted || lags();
  void every(ERASE_EVERY_MS, async () => {
    const erased = await applyRetention(db, key, gateway().config.retention, mustStop);
    if (erased > 0)
      log.info({ cases: erased }, 'erased the personal text of cases past their retention period');

    const current = gateway();
    if (!current.config.prune || mustStop()) return;
    const { cases, operations, kept } = await prune(current, current.config.prune, {
      isDryRun: false,
      mustStop,
    });
    if (cases > 0) log.info({ cases, operations }, 'pruned old cases');
    const damaged = kept.get('damaged');
    if (damaged)
      log.error(damaged, 'old cases do not verify, and were not pruned; run "countersign audit verify"');
  });
}
