import { z } from 'zod';
import type { JsonObject } from '../core/value/json.ts';
import { FACT_CHARACTERS, MOST_SUBJECTS, SUBJECT_CHARACTERS } from './business-rules/wording.ts';
import type { ToolDeclaration } from './conversation.ts';
import { declare } from './offer.ts';
import type { TurnTools } from './turn-contract.ts';

const searchInput = z.object({ words: z.string().min(1).max(200) });

/** The agent's own tools. None reaches a target, and no configured tool may have such a name. */
const BUILT_IN_TOOLS = {
  countersign_note: {
    description:
      'Goes with a proposal in the same reply. Use it only to warn the approvers, or to hear how the proposal ends.',
    input: z.object({
      risk: z
        .string()
        .describe('One sentence for the approvers on what looks wrong or unusual. It can only add caution.')
        .optional(),
      hear_back: z
        .enum(['trouble', 'any_outcome'])
        .describe(
          'trouble: you are asked again after a rejection, a failure or changed facts, to offer another way. any_outcome: also after success, only if steps are left.',
        )
        .optional(),
    }),
  },
  countersign_propose_rule: {
    description:
      'Only when the requester asks you to remember something, or states a lasting business fact: proposes to keep it for later requests. You have no other memory.',
    input: z.object({
      topic: z.string(),
      about: z
        .array(z.string().min(1).max(SUBJECT_CHARACTERS))
        .max(MOST_SUBJECTS)
        .describe(
          'The shortest names and the ids of what it is about. Empty only if it holds for the whole topic.',
        ),
      fact: z.string().min(1).max(FACT_CHARACTERS).describe('One fact that can be understood by itself.'),
      days: z.int().min(1).max(3650).describe('Only if it is known to end.').optional(),
      replaces: z.string().describe('The id of the business rule that this corrects.').optional(),
    }),
  },
  countersign_search_case: {
    description:
      'Finds earlier messages of this thread that hold all the words, and gives them word for word.',
    input: searchInput,
  },
  countersign_find_tools: {
    description:
      'Only some tools are on offer. This finds others by name or by English words for what they do, and puts them on offer.',
    input: searchInput,
  },
  countersign_read_document: {
    description:
      'Gives numbered rows of a document: those that hold all the words, or without words the next rows in order.',
    input: z.object({
      document: z.string().describe('Its name.'),
      words: z.string().max(200).describe('Such as an id or a name.').optional(),
      section: z.string().describe('To read only this sheet or section.').optional(),
      from_row: z.int().min(0).describe('The row number to start at.').optional(),
    }),
  },
} as const;

export type BuiltInToolName = keyof typeof BUILT_IN_TOOLS;
export type BuiltInToolUse = {
  [Name in BuiltInToolName]: { readonly builtIn: Name } & z.infer<(typeof BUILT_IN_TOOLS)[Name]['input']>;
}[BuiltInToolName];

const declarations = new Map<BuiltInToolName, ToolDeclaration>();

export function declarationOf(name: BuiltInToolName, { rules }: Pick<TurnTools, 'rules'>): ToolDeclaration {
  const { description, input } = BUILT_IN_TOOLS[name];
  const declaration =
    declarations.get(name) ?? declare(name, description, z.toJSONSchema(input) as JsonObject);
  declarations.set(name, declaration);
  if (name !== 'countersign_propose_rule' || !rules) return declaration;
  const topics = rules.topics.map((topic) => `${topic.name} (for ${topic.tools.join(', ')})`);
  return { ...declaration, description: `${description} The topics: ${topics.join('; ')}.` };
}

/** The checked arguments, or what is wrong with them. */
export function checkBuiltInCall(builtIn: BuiltInToolName, given: JsonObject): BuiltInToolUse | string {
  const withoutNulls = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  const { data, error } = BUILT_IN_TOOLS[builtIn].input.strict().safeParse(withoutNulls);
  return error ? z.prettifyError(error) : ({ ...data, builtIn } as BuiltInToolUse);
}
