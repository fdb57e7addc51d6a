import { expect, test } from '@jest/globals';
import { inEnglish } from '../../src/core/language/translate.ts';
import { describeWithShared, sharedFile } from '../support/shared.ts';
import { imported, loaded } from './importing.ts';

const CAUSES = /multipart\/form-data|answers with a file/;

describeWithShared('published descriptions', () => {
  test.each([
    ['gitea-1.25.5-swagger2.json', 467, 5],
    ['github-subset.json', 106, 0],
    ['kubernetes-1.34-apps-v1.json', 77, 0],
    ['stripe-2023-subset.json', 38, 0],
  ])('each operation in %s gives a tool that loads, or a cause', async (name, operations, without) => {
    const { yaml, endpoints, tools, refused } = await imported(sharedFile(`data/openapi/${name}`));
    expect(endpoints).toHaveLength(operations);
    expect(refused.map(({ cause }) => cause)).toEqual(Array(without).fill(expect.stringMatching(CAUSES)));

    const config = await loaded(yaml);
    expect(config.tools.size).toBe(operations - without);
    for (const { name, unfinished } of tools) {
      const tool = config.tools.get(name)!;
      if (tool.kind === 'read') continue;
      expect([tool.keyWindowMs, tool.reconcile]).toEqual([undefined, undefined]);
      expect(inEnglish(tool.failedCheck({ input: {}, current: null }) ?? '').includes('not finished')).toBe(
        unfinished,
      );
    }
  });
});
