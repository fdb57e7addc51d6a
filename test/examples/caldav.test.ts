import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { idOf } from '../support/company.ts';
import { describeWithProgram } from '../support/program.ts';
import { startRadicale } from '../support/radicale.ts';
import { BOTH_WAYS, openExample } from './example-company.ts';

describeWithProgram('radicale', 'examples/caldav.yml', (program) => {
  let radicale: Awaited<ReturnType<typeof startRadicale>>;
  let days = 10;
  beforeAll(async () => {
    radicale = await startRadicale(program);
    await radicale.call('MKCALENDAR', '/workshop/');
  });
  afterAll(() => radicale?.stop());

  /** Each test has a day of its own. */
  async function open() {
    const day = `2031-05-${++days}`;
    const start = `DTSTART;VALUE=DATE:${day.replaceAll('-', '')}`;
    const example = await openExample('caldav.yml', 'CALDAV_URL', {
      CALDAV_URL: radicale.url,
      CALDAV_USER: radicale.user,
      CALDAV_PASSWORD: radicale.password,
    });
    const event = (summary: string) =>
      `BEGIN:VCALENDAR\nVERSION:2.0\nBEGIN:VEVENT\nUID:${day}\n${start}\nSUMMARY:${summary}\nEND:VEVENT\nEND:VCALENDAR\n`;
    return {
      ...example,
      where: `room=workshop day=${day}`,
      putByHand: (summary: string) => radicale.call('PUT', `/workshop/${day}.ics`, event(summary)),
      bookings: async () =>
        (await radicale.call('GET', '/workshop/'))
          .split('BEGIN:VEVENT')
          .filter((text) => text.includes(start)),
    };
  }

  test.each(BOTH_WAYS)('a booking, %s, is made once, and its text stays text', async (way) => {
    const { relay, where, bookings, completes } = await open();
    const card = await completes(`run book_room ${where} purpose="Übung; tea,\nLOCATION:roof"`, way);

    expect(await bookings()).toEqual([expect.stringContaining(`UID:${idOf(card)}`)]);
    expect((await bookings())[0]).toContain(String.raw`SUMMARY:Übung\; tea\,\nLOCATION:roof (mia)`);
    expect(relay.writes).toMatchObject([{ headers: { 'if-none-match': '*' }, status: 201 }]);
  });

  test('a booking made by somebody else at the last moment is not overwritten', async () => {
    const { company, relay, where, bookings, putByHand } = await open();
    relay.onNextWrite(() => putByHand('Board'));
    await company.shows(await company.approved(`run book_room ${where} purpose=Training`), 'already booked');

    expect(relay.writes).toMatchObject([{ status: 412 }]);
    expect(await bookings()).toEqual([expect.stringContaining('SUMMARY:Board')]);
  });

  test.each(BOTH_WAYS)('a cancellation, %s, is sent once', async (way) => {
    const { relay, where, bookings, putByHand, completes } = await open();
    await putByHand('Board');
    const card = await completes(`run cancel_booking ${where}`, way);

    expect(card.text).toMatch(/Board\s+→\s+\(none\)/);
    expect(await bookings()).toEqual([]);
    expect(relay.writes).toMatchObject([{ headers: { 'if-match': expect.stringMatching(/^"\w+"$/) } }]);
  });

  test('a booking edited at the last moment is not cancelled without a new approval', async () => {
    const { company, relay, where, bookings, putByHand } = await open();
    await putByHand('Board');
    relay.onNextWrite(() => putByHand('Auditors'));
    const card = await company.approved(`run cancel_booking ${where}`);

    expect((await company.note(card, 'needs a new approval')).text).toContain('Auditors');
    expect(relay.writes).toMatchObject([{ status: 412 }]);
    expect(await bookings()).toHaveLength(1);
  });

  test('cancelling a day that is not booked says so', async () => {
    const { company, where } = await open();
    expect((await company.asks('mia', `run cancel_booking ${where}`)).text).toContain(
      'not booked on that day',
    );
  });
});
