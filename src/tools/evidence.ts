import { attempt, ExpressionError } from '../expression/error.ts';
import { compileCondition, compileExpression, usesOf } from '../expression/expression.ts';
import type { Scope } from '../expression/scope.ts';
import type { Json } from '../value/json.ts';
import type { Site } from '../value/site.ts';
import type { WriteDefinition } from './definition.ts';
import { gather } from './gather.ts';
import { compileLookUp, compileSearch, lasting, type LookUp, type Setting, widened } from './reading.ts';
import { isTrouble, type Search, type Sighting, type WriteTool } from './tool.ts';

export function compileVerify(
  { verify, missing }: WriteDefinition,
  own: LookUp | undefined,
  setting: Setting,
): WriteTool['verify'] {
  const site: Site = setting.site.at('verify');
  const answered = widened(setting.vocabulary, 'response', 'result');
  const vocabulary = widened(answered, 'after');
  const [lookUp, that, failed] = gather([
    () =>
      verify.read === undefined
        ? (own ?? site.fail('This tool has no `read` of its own, so `verify` needs one.'))
        : compileLookUp(verify.read, verify.missing ?? missing, {
            ...setting,
            site: site.at('read'),
            vocabulary: answered,
          }),
    () => compileCondition(verify.that, vocabulary, site.at('that')),
    () =>
      verify.failed === undefined
        ? undefined
        : compileCondition(verify.failed, vocabulary, site.at('failed')),
  ]);
  if (verify.read === undefined && verify.missing) {
    site.at('missing').fail('`verify` has no `read` of its own here. Move `missing` up to the tool.');
  }
  if (!that.uses.has('after')) {
    site
      .at('that')
      .fail('A write is done only when the target shows it. Use `after`, which is what was read back.');
  }
  const uses = usesOf([lookUp, that, failed]);
  const ofReply = ['result', 'response'].filter((name) => uses.has(name));
  const needsReply = ofReply.length > 0;
  // A read in code has no expressions to tell which part it uses.
  for (const name of ofReply)
    if (!vocabulary.picked?.some(([first]) => first === name)) vocabulary.picked?.push([name]);

  function sighting(scope: Scope, after: Json): Sighting {
    const seen = { ...scope, after };
    const kind = attempt(() =>
      failed?.evaluate(seen) ? 'failure-seen' : that.evaluate(seen) ? 'seen' : 'not-seen',
    );
    return { kind: kind instanceof ExpressionError ? 'not-seen' : kind, after };
  }

  return {
    withinMs: verify.within,
    needsReply,
    async holdsAlready(scope) {
      if (needsReply) return undefined;
      const before = lookUp === own ? { value: scope.current } : await lookUp.read(scope);
      if (isTrouble(before) || before.value === undefined) return undefined;
      return attempt(() => that.evaluate({ ...scope, after: before.value })) === true;
    },
    async look(scope) {
      const reading = await lookUp.read(scope);
      return isTrouble(reading) ? { kind: 'unreadable', ...reading } : sighting(scope, reading.value);
    },
  };
}

export function compileReconcile(
  { reconcile, missing }: WriteDefinition,
  setting: Setting,
): WriteTool['reconcile'] {
  if (reconcile === undefined) return undefined;
  const site = setting.site.at('reconcile');
  // Neither `result` nor `response` can be named here: this runs because the reply was lost.
  const vocabulary = widened(setting.vocabulary, 'found');
  const [lookUp, applied, result] = gather([
    () => compileSearch(reconcile.read, reconcile.missing ?? missing, { ...setting, site: site.at('read') }),
    () => compileCondition(reconcile.applied, vocabulary, site.at('applied')),
    () => compileExpression(reconcile.result, vocabulary, site.at('result')),
  ]);
  const uses = usesOf([lookUp, applied]);
  if (!uses.has('operation') && !uses.has('input')) {
    site.fail(
      "This would take anyone's record for ours. Use operation.id or an input in `read` or `applied`.",
    );
  }
  if (!applied.uses.has('found')) site.at('applied').fail('This must judge what the read gave. Use `found`.');

  return {
    settleAfterMs: reconcile.settleAfter,
    async look(scope) {
      const reading = await lookUp.read(scope);
      if (isTrouble(reading)) return { kind: 'unreadable', ...reading };
      const looked = { ...scope, found: reading.value };
      const search = attempt((): Search => {
        if (applied.evaluate(looked)) return { kind: 'found', result: result.evaluate(looked) };
        if (reading.cutShort) return { kind: 'unreadable', trouble: reading.cutShort, passing: false };
        if (reading.partial === undefined) return { kind: 'not-found' };
        return { kind: 'unreadable', ...lasting('partial_reply', reading.partial) };
      });
      return search instanceof ExpressionError
        ? { kind: 'unreadable', ...lasting('expression', search.message) }
        : search;
    },
  };
}
