import type { Json, JsonObject } from '../../core/value/json.ts';
import { SecretRemover } from '../secret-remover.ts';
import { type HasInputs, textsIn } from './inputs.ts';

/** A shorter value, such as a count, turns up in any input by chance. */
const SHORTEST_TELLING = 3;

/** What private reads have shown the model in one turn. */
export class PrivateReadValues {
  /** True once a private read was tried, since a refusal tells something about the record too. */
  any = false;
  private readonly values: string[] = [];

  /** `known` is what stands in the conversation already. */
  constructor(private readonly known: string) {}

  add(data: Json | undefined): void {
    this.any = true;
    const known = this.known.toLowerCase();
    for (const text of textsIn(data)) {
      const value = text.trim().toLowerCase();
      if (value.length >= SHORTEST_TELLING && !known.includes(value)) this.values.push(value);
    }
  }

  /** The inputs that repeat one of the values, which a card would then show. A fixed choice tells nothing. */
  repeatedIn({ inputs }: HasInputs, input: JsonObject): string[] {
    if (this.values.length === 0) return [];
    const remover = new SecretRemover(this.values);
    const repeats = (text: string): boolean => remover.text(text.toLowerCase()) !== text.toLowerCase();
    return inputs
      .filter(({ name, schema }) => !schema.enum && textsIn(input[name]).some(repeats))
      .map(({ name }) => name);
  }
}
