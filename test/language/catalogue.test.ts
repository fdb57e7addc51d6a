import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parseSync } from '@swc/core';
import { PROBLEMS } from '../../src/language/german/problems.ts';
import { REQUEST_WORDS } from '../../src/language/german/request-words.ts';
import { TITLES } from '../../src/language/german/titles.ts';
import { GERMAN, keyOf } from '../../src/language/translate.ts';

const SOURCE = new URL('../../', import.meta.url);
/** These speak to logs and terminals. */
const NOT_FOR_CHAT = /cards\/(courier|picture|plain-text)\.ts/;
const PROSE = /[A-Za-z]{2}[,:.]? [A-Za-z]{2}|^[A-Z][a-z]+\.?$/;

const texts: { file: string; key: string; tagged: boolean; inConstant: boolean }[] = [];

function collect(node: any, file: string, inConstant: boolean, tagged = false) {
  if (!node || typeof node !== 'object') return;
  if (node.type === 'StringLiteral') texts.push({ file, key: node.value, tagged, inConstant });
  if (node.type === 'TemplateLiteral')
    texts.push({ file, key: keyOf(node.quasis.map(({ cooked }) => cooked)), tagged, inConstant });
  for (const [name, child] of Object.entries(node))
    collect(
      child,
      file,
      inConstant && !/Function/.test(node.type),
      name === 'template' && node.tag.value === 't',
    );
}

for (const folder of ['src/', 'adapters/']) {
  for (const file of readdirSync(new URL(folder, SOURCE), { recursive: true, encoding: 'utf8' })) {
    if (
      !/^(cards|chat\/(slack|teams)|gateway|inbox|plans|rules|tools|value|documents|http|postgres)\/.*\.ts$/.test(
        file,
      )
    )
      continue;
    collect(
      parseSync(readFileSync(new URL(folder + file, SOURCE), 'utf8'), { syntax: 'typescript' }),
      file,
      true,
    );
  }
}

test('every tagged text, and all prose under src/cards, has its German', () => {
  const wanted = texts.filter(
    ({ file, key, tagged }) =>
      tagged ||
      (file.startsWith('cards/') &&
        !NOT_FOR_CHAT.test(file) &&
        PROSE.test(key) &&
        !key.startsWith('countersign ')),
  );
  expect(wanted.length).toBeGreaterThan(500);
  // It names a nameless field, and is hashed.
  expect(wanted.filter(({ key }) => !GERMAN.has(key) && key !== 'Value')).toEqual([]);
  const retoldLater = { ...PROBLEMS, ...REQUEST_WORDS, ...TITLES, Value: '' };
  expect(
    wanted.filter(({ key, tagged, inConstant }) => !tagged && !inConstant && !(key in retoldLater)),
  ).toEqual([]);
});

test('no text is translated before there is a reader', () => {
  expect(texts.filter(({ tagged, inConstant }) => tagged && inConstant)).toEqual([]);
});

test('no German outlives its English', () => {
  const english = new Set(texts.map(({ key }) => key));
  expect([...GERMAN.keys()].filter((key) => !english.has(key))).toEqual([]);
});

test('German has the same values as its English', () => {
  const slots = (text: string) =>
    text
      .match(/\{\d\}/g)
      ?.sort()
      .join();
  expect([...GERMAN].filter(([english, german]) => slots(english) !== slots(german))).toEqual([]);
});
