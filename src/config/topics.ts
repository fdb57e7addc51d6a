import { z } from 'zod';
import { duration } from '../tools/duration-schema.ts';
import type { Tool } from '../tools/tool.ts';
import { DAY } from '../value/duration.ts';
import type { Topic } from './config.ts';
import type { Directory } from './directory.ts';
import { names, optional } from './fields.ts';
import { soundOnes, type Declared, type Findings } from './findings.ts';
import { toolNamed } from './tools.ts';

/** Long enough to be worth confirming, and short enough that a stale fact does not outlive a budget year. */
const DEFAULT_DAYS = 180;

export const topicEntry = z.strictObject({
  tools: names,
  confirm: names,
  see: names.optional(),
  expires: optional(duration.refine((ms) => ms % DAY === 0, 'A rule lasts whole days. Write 30d, say.')),
});

/** The `businessRules` section. */
export function readTopics(
  entries: ReadonlyMap<string, unknown>,
  tools: Declared<Tool>,
  directory: Directory,
  findings: Findings,
): ReadonlyMap<string, Topic> {
  return soundOnes(
    findings.each('businessRules', entries, (name, entry, site): Topic => {
      const { expires, see, ...topic } = site.parse(topicEntry, entry);
      for (const [at, tool] of topic.tools.entries())
        findings.attempt(() => toolNamed(tool, tools, site.at('tools', at)));
      directory.checkGroups(topic.confirm, site.at('confirm'));
      directory.checkGroups(see ?? [], site.at('see'));
      return { ...topic, name, see, days: expires === undefined ? DEFAULT_DAYS : expires / DAY };
    }),
  );
}
