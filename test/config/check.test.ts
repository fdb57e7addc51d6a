import { expect, jest, test } from '@jest/globals';
import { check } from '../../src/cli/check.ts';
import { ConfigError } from '../../src/config/load.ts';
import { edited, saved } from './sample.ts';

async function printed(...edits: string[]) {
  const file = saved(edited('${BOT_TOKEN}', 'bot-credential', '${SHOP_TOKEN}', 'shop-credential', ...edits));
  const write = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    await check(file);
    return write.mock.calls.map(([text]) => String(text).replace(file, 'FILE')).join('');
  } finally {
    write.mockRestore();
  }
}

test('says who may ask and approve, and what follows a lost reply', async () => {
  expect(await printed()).toBe(`FILE is valid. No target, platform or model was contacted.
  Tenant        birch: 3 people, 1 target, 2 tools, 3 rules
  Slack         HTTP
  Model         none, so only typed commands are understood

get_order (reads from shop)
  May ask       support [support-asks]

close_order (writes to shop)
  May ask       support [support-asks]
  Denied        when current.disputed [disputed]
  Must approve  1 from leads, within 1d [lead-approves]
  Lost reply    read back, which can show the change but not who made it
                failing that, someone from leads decides, in alarms
  Condition     enforced by the target, on its ETag
`);
});

test('names the key, the look-up and the time after which absence counts', async () => {
  const text = await printed(
    'condition: etag',
    `condition: etag
      idempotency: { header: Idempotency-Key, window: 90m }
    reconcile:
      read: GET /orders?ref={{ operation.id }}
      applied: size(found) > 0
      settleAfter: 2h`,
  );
  expect(text).toMatch(/honours for 90m\n +looked up at the target\n +not found after 2h/);
});

test('says so when a tool has no safeguard of its own', async () => {
  const text = await printed('condition: etag', 'condition: none', '== "closed"', '== result.state');
  expect(text).toContain('only a person can settle it: someone from leads decides');
  expect(text).toContain('not enforced by the target');
});

test('leaves a mistake to the caller', async () => {
  await expect(printed('format: 1', 'format: 9')).rejects.toBeInstanceOf(ConfigError);
});
