import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { decodeText } from '../../src/core/value/charset.ts';
import type { JsonObject } from '../../src/core/value/json.ts';
import type { TargetContext } from '../../src/tools/adapter.ts';
import { DEFAULT_MAX_REPLY_BYTES } from '../reply-size.ts';
import { HEADER_VALUE, headerName } from './headers.ts';
import { type PrivateKey, privateKeyIn } from './private-key.ts';

function webAddress(isPlain: (url: URL) => boolean, fix: string): z.ZodType<URL, string> {
  return z
    .string()
    .transform((text) => URL.parse(text))
    .pipe(
      z.custom<URL>(
        (url) => url instanceof URL && /^https?:$/.test(url.protocol),
        'This must be a whole address that starts with https:// or http://.',
      ),
    )
    .refine(isPlain, fix);
}

function hasNoLogin(url: URL): boolean {
  return url.username === '' && url.password === '';
}

/** Text, or `{ file: PATH }` for what a file holds. */
export function textOrFile(folder: string): z.ZodType<string> {
  const file = z.strictObject({ file: z.string() });
  return z
    .union([z.string(), file], { error: 'This must be text in quotes, or { file: PATH }.' })
    .transform((given, context) => {
      if (typeof given === 'string') return given.trim();
      const path = resolve(folder, given.file);
      try {
        return readFileSync(path, 'utf8').trim();
      } catch (error) {
        context.addIssue(
          `${path} cannot be read (${(error as NodeJS.ErrnoException).code}). Check the path and its rights.`,
        );
        return z.NEVER;
      }
    });
}

function isCertificate(pem: string): boolean {
  try {
    return Boolean(new X509Certificate(pem));
  } catch {
    return false;
  }
}

function isPair(given: { certificate?: string | undefined; privateKey?: PrivateKey | undefined }): boolean {
  const { certificate, privateKey } = given;
  if (certificate === undefined) return true;
  return privateKey !== undefined && new X509Certificate(certificate).checkPrivateKey(privateKey.key);
}

const NOT_A_PAIR =
  '`certificate` was not made for this `privateKey`. Give the two files that belong together.';

// oxlint-disable-next-line typescript/explicit-function-return-type -- `HttpTargetSettings` is inferred from it.
export function schemaFor(folder: string) {
  const text = textOrFile(folder);
  const secret = text.refine((value) => value !== '', 'This is empty. Set its variable, or fill its file.');
  const inHeader = secret.refine(
    (value) => HEADER_VALUE.test(value),
    'This goes in a header, so it must be one line of plain ASCII.',
  );
  const privateKey = text.transform((given, context) => {
    const key = privateKeyIn(given);
    if (!('mistake' in key)) return key;
    context.addIssue(key.mistake);
    return z.NEVER;
  });
  const certificate = text.refine(isCertificate, {
    error: 'This takes a certificate in PEM form. For a file, write { file: PATH }.',
    abort: true,
  });
  const id = z.union([z.string().min(1), z.int()]).transform(String);
  const tokenUrl = webAddress(hasNoLogin, 'Move the name and password to `clientId` and `clientSecret`.');
  const auth = z
    .strictObject({
      bearer: inHeader.optional(),
      basic: z
        .strictObject({
          username: text.refine(
            (name) => !name.includes(':'),
            'A user name cannot hold a colon. Put what follows it under `password`.',
          ),
          password: text,
        })
        .optional(),
      header: z.strictObject({ name: headerName, value: inHeader }).optional(),
      oauth2: z
        .strictObject({
          tokenUrl,
          clientId: secret,
          clientSecret: secret.optional(),
          clientAuth: z.enum(['basic', 'body']).default('basic'),
          privateKey: privateKey.optional(),
          keyId: id.optional(),
          certificate: certificate.optional(),
          dpop: z.boolean().default(false),
          scope: z.string().optional(),
          audience: z.string().optional(),
          resource: z.string().optional(),
        })
        .refine(
          (given) => !(given.clientSecret && given.privateKey),
          'Give `clientSecret` or `privateKey`, not both.',
        )
        .refine(isPair, NOT_A_PAIR)
        .optional(),
      jwtBearer: z
        .strictObject({
          tokenUrl,
          privateKey,
          keyId: id.optional(),
          issuer: z.string().min(1).optional(),
          subject: z.string().min(1).optional(),
          audience: z.string().optional(),
          scope: z.string().optional(),
        })
        .refine(
          (given) => given.issuer ?? given.privateKey.account,
          'This needs `issuer`, the account that the key belongs to.',
        )
        .optional(),
      githubApp: z
        .strictObject({
          appId: id,
          privateKey: privateKey.refine(
            ({ algorithm }) => algorithm === 'RS256',
            "GitHub takes only RSA keys. Generate one on the app's settings page.",
          ),
          org: z
            .string()
            .regex(/^[\w-]+$/, "This takes the organization's name as in its address, such as acme.")
            .optional(),
          installationId: id.refine((given) => /^\d+$/.test(given), 'This takes a number.').optional(),
        })
        .refine(
          (given) => given.org ?? given.installationId,
          'This needs `org`, the organization that the app is installed in, or `installationId`.',
        )
        .optional(),
    })
    .refine(
      (given) => Object.keys(given).length === 1,
      '`auth` takes exactly one of bearer, basic, header, oauth2, jwtBearer and githubApp.',
    );
  return z.strictObject({
    baseUrl: webAddress(
      (url) => hasNoLogin(url) && url.search === '' && url.hash === '',
      '`baseUrl` ends with its path. Put credentials under `auth`, and a query in the tool.',
    ),
    auth: auth.optional(),
    clientCertificate: z.strictObject({ certificate, privateKey }).refine(isPair, NOT_A_PAIR).optional(),
    headers: z.record(headerName, inHeader).default({}),
    ca: text
      .refine(
        (pem) => pem.includes('-----BEGIN CERTIFICATE-----'),
        '`ca` takes a certificate in PEM form. For a file, write { file: PATH }.',
      )
      .optional(),
    proxy: text
      .pipe(webAddress((url) => url.pathname === '/', 'A proxy has no path. Write it as http://host:port.'))
      .optional(),
    charset: z
      .string()
      .refine(
        (name) => decodeText(Buffer.from('test'), name) !== undefined,
        'This is not a known charset. Write one such as utf-8 or iso-8859-15.',
      )
      .optional(),
    weakEtags: z.boolean().default(false),
    encodedSlashes: z.boolean().default(false),
    notSent: z.array(z.int().min(400).max(599)).default([]),
    maxReplyBytes: z.int().positive().default(DEFAULT_MAX_REPLY_BYTES),
  });
}

export type HttpTargetSettings = z.output<ReturnType<typeof schemaFor>>;

export type HttpAuth = Required<NonNullable<HttpTargetSettings['auth']>>;

export function httpSettingsOf(
  declared: JsonObject,
  { configPath, folder }: TargetContext,
): HttpTargetSettings {
  const settings = configPath.parse(schemaFor(folder), declared);
  const { auth, baseUrl, clientCertificate } = settings;
  if (clientCertificate && baseUrl.protocol !== 'https:')
    configPath
      .at('clientCertificate')
      .fail('A client certificate needs a `baseUrl` that starts with https://.');
  if (auth?.oauth2 && !(auth.oauth2.clientSecret ?? auth.oauth2.privateKey ?? clientCertificate)) {
    configPath
      .at('auth', 'oauth2')
      .fail('This needs `clientSecret` or `privateKey`, unless the target has a `clientCertificate`.');
  }
  return settings;
}
