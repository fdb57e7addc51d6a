import { fileURLToPath } from 'node:url';
import { account, type CompanyOptions } from '../support/company.ts';
import { openCompanyWithTeams } from '../support/teams/company.ts';
import { entraId, personalChat, teamsChannel } from '../support/teams/tenant.ts';

export const PLATFORMS = ['slack', 'teams'] as const;

export const recipeFile = (name: string) =>
  fileURLToPath(new URL(`../../examples/recipes/${name}`, import.meta.url));

/** The company of `openWithChat`, with the targets, tools, plans and policy of examples/recipes/NAME.yml. */
export function openRecipe(name: string, platform: (typeof PLATFORMS)[number], options: CompanyOptions = {}) {
  return openWithChat(platform, {
    ...options,
    config(config) {
      config.include = [recipeFile(`${name}.yml`)];
      options.config?.(config);
    },
  });
}

/**
 * The test company's people and channels, without its targets, tools and policy. Everybody has the address
 * ID@corp.example. `chat` has the same verbs on either platform.
 */
export async function openWithChat(platform: (typeof PLATFORMS)[number], options: CompanyOptions = {}) {
  const company = await openCompanyWithTeams({
    ...options,
    config(config) {
      for (const section of ['targets', 'tools', 'policy']) delete config[section];
      for (const [id, person] of Object.entries<any>(config.people)) person.email = `${id}@corp.example`;
      options.config?.(config);
    },
  });
  const inSlack = platform === 'slack';
  const verbs: any = inSlack ? company : company.inTeams;
  const fake: any = company[platform];
  const chat = {
    says: (person: string, text: string, where?: object) => verbs.says(person, text, where),
    asks: (person: string, text: string, where?: object) => verbs.asks(person, text, where),
    presses: (person: string, label: string, card: object) => verbs.presses(person, label, card),
    isTold: (person: string, label: string, card: object): Promise<string> =>
      verbs.isTold(person, label, card),
    shows: (card: object, text: string): Promise<void> => verbs.shows(card, text),
    note: (card: object, text: string | RegExp) => verbs.note(card, text),

    /** Waits for a card with this button in the person's direct messages. */
    directCard: (person: string, label = 'Approve') =>
      fake.waitForCard(label, {
        channel: inSlack ? `D${account(person).slice(1)}` : personalChat(entraId(person)),
      }),

    /** The id of one of the config's channels. */
    channel: (key: string) => (inSlack ? `C0${key.toUpperCase()}` : teamsChannel(key)),

    /** Waits for a card with this button in one of the config's channels. */
    cardIn: (key: string, label = 'Approve') => fake.waitForCard(label, { channel: chat.channel(key) }),
  };
  return Object.assign(company, { chat });
}
