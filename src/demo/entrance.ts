import { membersOf } from '../chat/web/door.ts';
import type { Entrance } from '../console/visit.ts';

/** The console as the demo has it: whoever the address names, as in the chat. The server's guard has checked the host. */
export const asAnyone: Entrance = {
  async admit({ config, directory, db }, { query }) {
    const members = membersOf(config);
    const { account } = members.find((member) => member.account === query.as) ??
      members[0] ?? { account: '' };
    const person = await directory.identify({ platform: 'web', account, outsider: false });
    return typeof person === 'string'
      ? undefined
      : { person, provedAt: db.now(), cast: { members, current: account } };
  },
  originFor: (_gateway, { headers }) => `http://${headers.host?.toLowerCase()}`,
};
