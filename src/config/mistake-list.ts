import { ConfigMistakes, ConfigPath, type KeyPath, type Mistake } from '../core/value/config-path.ts';
import { name } from './fields.ts';

type Reader<T> = (key: string, entry: unknown, configPath: ConfigPath) => T | undefined;

/** Gathers mistakes, so that one run reports them all. */
export class MistakeList {
  readonly mistakes: Mistake[] = [];

  constructor(private readonly isPassedOver: (path: KeyPath) => boolean = () => false) {}

  add({ path }: Pick<ConfigPath, 'path'>, message: string): void {
    if (!this.isPassedOver(path)) this.mistakes.push({ path, message });
  }

  /** The step's result, or undefined once its mistakes are noted. */
  attempt<T>(step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      return this.addThrown(error);
    }
  }

  /** Notes the mistakes that a step has thrown. Any other error is thrown on. */
  addThrown(error: unknown): undefined {
    if (!(error instanceof ConfigMistakes)) throw error;
    for (const mistake of error.mistakes) this.add(mistake, mistake.message);
    return undefined;
  }

  /** Reads each entry of a section apart from the others. */
  each<T>(section: string, entries: ReadonlyMap<string, unknown>, read: Reader<T>): DeclaredEntries<T> {
    return new Map([...entries].map(([key, entry]) => [key, this.entry(section, key, entry, read)]));
  }

  /** One step of `each`. */
  entry<T>(section: string, key: string, entry: unknown, read: Reader<T>): T | undefined {
    const configPath = new ConfigPath([section, key]);
    return this.attempt(() => read(configPath.parse(name, key), entry, configPath));
  }
}

/**
 * Every entry of a section by name, with undefined for one that has a mistake. What refers to such an entry is
 * not wrong as well, so it is passed over in silence.
 */
export type DeclaredEntries<T> = ReadonlyMap<string, T | undefined>;

export function validEntries<T>(declared: DeclaredEntries<T>): Map<string, T> {
  return new Map([...declared].filter((entry): entry is [string, T] => entry[1] !== undefined));
}
