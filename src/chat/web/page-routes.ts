import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Router, static as files } from 'express';

const COMPILED_FOLDER = fileURLToPath(new URL('../../', import.meta.url));
const CHAT_FOLDER = 'chat/web/page';
const IMPORT_MAP = JSON.stringify({ imports: { 'lit-html': '/lit/lit-html.js', 'lit-html/': '/lit/' } });

const CONTENT_POLICY = [
  "default-src 'none'",
  `script-src 'self' 'sha256-${createHash('sha256').update(IMPORT_MAP).digest('base64')}'`,
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // The browser itself then refuses to parse any markup but our own templates.
  "require-trusted-types-for 'script'",
  'trusted-types lit-html',
].join('; ');

/** Serves a page built around the chat. `folder`, under src, has its `main.ts` and `main.css`. */
export function pageRoutes(folder: string): Router {
  const shell = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Countersign</title>
<link rel="icon" href="/${CHAT_FOLDER}/mark.svg">
<link rel="stylesheet" href="/${CHAT_FOLDER}/chat.css">
<link rel="stylesheet" href="/${folder}/main.css">
<script type="importmap">${IMPORT_MAP}</script>
<script type="module" src="/${folder}/main.js"></script>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>`;

  const routes = Router();
  routes.get('/', (_request, response) => {
    response.set({ 'content-security-policy': CONTENT_POLICY, 'referrer-policy': 'same-origin' }).send(shell);
  });
  // Node resolves the library to its server build, one folder below the browser's.
  routes.use('/lit', files(dirname(dirname(createRequire(import.meta.url).resolve('lit-html')))));
  for (const name of [CHAT_FOLDER, folder]) {
    routes.use(`/${name}`, files(join(COMPILED_FOLDER, name)));
  }
  return routes;
}
