import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import {
  type ErrorRequestHandler,
  json,
  type Request,
  type RequestHandler,
  type Response,
  Router,
} from 'express';
import { z } from 'zod';
import { NEUTRAL_LOCALE } from '../../core/language/languages.ts';
import { translateAll } from '../../core/language/translate.ts';
import type { Gateway } from '../../gateway/index.ts';
import { pageKit } from '../web/page-routes.ts';
import { type DownloadOf, printableDownload, searchDownload } from './downloads.ts';
import { frameOf } from './frame.ts';
import type { PageView } from './page-protocol.ts';
import {
  beginApproval,
  beginEnrolment,
  challengeRequestSchema,
  enrolmentSchema,
  finishEnrolment,
} from './passkey-ceremonies.ts';
import { handlePress, pressSchema } from './presses.ts';
import { agentsScreen } from './screens/agents.ts';
import { caseScreen } from './screens/case.ts';
import { holdsScreen } from './screens/holds.ts';
import { overviewScreen } from './screens/overview.ts';
import { passkeysScreen } from './screens/passkeys.ts';
import { inboxScreen, reconciliationScreen, upcomingScreen } from './screens/queues.ts';
import { ruleScreen, rulesScreen } from './screens/rules.ts';
import { searchScreen } from './screens/search.ts';
import { bySession, closeSession } from './session.ts';
import {
  beginSignIn,
  finishSignIn,
  RETURN_PATH,
  type SignInRequest,
  SignInReturn,
  SignInStart,
} from './sign-in.ts';
import {
  type Authentication,
  type ConsoleViewer,
  HttpRefusal,
  notice,
  type PageQuery,
  type ScreenOf,
} from './viewer.ts';

/** Room for the longest note in any script, and for an authenticator's certificates. */
const BODY_LIMIT_KB = 64;

const SCREENS: Readonly<Record<string, ScreenOf>> = {
  '/': inboxScreen,
  '/upcoming': upcomingScreen,
  '/reconciliation': reconciliationScreen,
  '/search': searchScreen,
  '/operations/:id': caseScreen,
  '/rules': rulesScreen,
  '/rules/:id': ruleScreen,
  '/holds': holdsScreen,
  '/overview': overviewScreen,
  '/passkeys': passkeysScreen,
  '/agents': agentsScreen,
  '/{*rest}': () =>
    notice(404, 'No such page', 'There is nothing at this address. Choose a page from the menu.'),
};

const DOWNLOADS: Readonly<Record<string, DownloadOf>> = {
  '/search.csv': searchDownload,
  '/operations/:id/print': printableDownload,
};

const SIGN_IN: PageView = {
  screen: {
    kind: 'sign-in',
    title: 'Sign in',
    intro: 'Use your company account. You see what your role lets you see.',
  },
};
const LAGGING = new HttpRefusal(
  503,
  'Countersign is changing to a new configuration. Please try again in a moment.',
);

export interface ConsoleParts {
  readonly gateway: () => Gateway;
  /** Whether this process's config, and so its view of anyone's rights, is out of date. */
  readonly lags: () => boolean;
  /** In place of sign-in. */
  readonly authentication?: Authentication | undefined;
}

/** Control characters come only from a damaged link or a paste, and Postgres refuses some of them. */
function queryOf({ query, params }: Request): PageQuery {
  const entries = Object.entries({ ...query, ...params }).flatMap(([name, value]) => {
    const text = typeof value === 'string' ? value.replaceAll(/\p{C}/gu, '').trim() : '';
    return text === '' ? [] : [[name, text]];
  });
  return Object.fromEntries(entries);
}

export function consoleRoutes({ gateway: latest, lags, authentication = bySession }: ConsoleParts): Router {
  const kit = pageKit('frontends/console/page', '/console/assets');
  const routes = Router();

  function show(request: Request, response: Response, view: PageView): void {
    const { screen } = view;
    const translated = translateAll(view, NEUTRAL_LOCALE);
    response.status(screen.kind === 'notice' ? screen.status : screen.kind === 'sign-in' ? 401 : 200);
    if (request.accepts('html', 'json') === 'json') response.json(translated);
    else response.send(kit.shell(translated));
  }

  function refuse(request: Request, response: Response, { status, error }: HttpRefusal): void {
    if (request.method === 'POST') response.status(status).json({ error });
    else show(request, response, { screen: notice(status, 'That did not work', error) });
  }

  /** Every request asks Postgres for the holds and the generation, so a suspension counts from the moment it is made. */
  const withGateway =
    (handle: (gateway: Gateway, request: Request, response: Response) => Promise<unknown>): RequestHandler =>
    async (request, response) => {
      const gateway = await latest().refresh();
      if (lags()) refuse(request, response, LAGGING);
      else await handle(gateway, request, response);
    };

  async function viewerOf(gateway: Gateway, request: Request): Promise<ConsoleViewer | undefined> {
    const admitted = await authentication.admit(gateway, request);
    return admitted && { ...admitted, gateway };
  }

  function post<Body>(
    path: string,
    schema: z.ZodType<Body>,
    act: (exchange: Omit<SignInRequest, 'settings'>, body: Body) => Promise<object> | HttpRefusal,
  ): void {
    routes.post(
      path,
      json({ limit: `${BODY_LIMIT_KB}kb` }),
      withGateway(async (gateway, request, response) => {
        // A browser names the page behind every POST, and no other site can have it name ours.
        const origin = authentication.originFor(gateway, request);
        if (!origin || request.headers.origin !== origin)
          return refuse(
            request,
            response,
            new HttpRefusal(403, `This did not come from the console. Open ${origin}/console.`),
          );
        const { data, error } = schema.safeParse(request.body);
        const answer = error
          ? new HttpRefusal(
              400,
              `The console sent something unexpected. Reload the page. ${z.prettifyError(error)}`,
            )
          : await act({ gateway, request, response }, data);
        return answer instanceof HttpRefusal
          ? refuse(request, response, answer)
          : response.json(translateAll(answer, NEUTRAL_LOCALE));
      }),
    );
  }

  const signedIn =
    <Body>(act: (viewer: ConsoleViewer, body: Body) => Promise<object>) =>
    async ({ gateway, request }: Omit<SignInRequest, 'settings'>, body: Body): Promise<object> => {
      const viewer = await viewerOf(gateway, request);
      return viewer
        ? act(viewer, body)
        : new HttpRefusal(401, 'You are signed out, and nothing was changed. Sign in again.');
    };
  const withProvider =
    <Body>(act: (exchange: SignInRequest, body: Body) => Promise<object>) =>
    (exchange: Omit<SignInRequest, 'settings'>, body: Body): Promise<object> | HttpRefusal => {
      const settings = exchange.gateway.config.console?.signIn;
      return settings
        ? act({ ...exchange, settings }, body)
        : new HttpRefusal(404, 'The demo has no sign-in.');
    };

  routes.use((_request, response, next) => {
    response.set({ ...kit.headers, 'cache-control': 'no-store', vary: 'accept' });
    next();
  });
  post('/sign-in', SignInStart, withProvider(beginSignIn));
  post('/signed-in', SignInReturn, withProvider(finishSignIn));
  post('/sign-out', z.object({}), ({ gateway, request }) => closeSession(gateway, request).then(() => ({})));
  post('/presses', pressSchema, signedIn(handlePress));
  post('/challenges', challengeRequestSchema, signedIn(beginApproval));
  post('/enrolments', z.object({}), signedIn(beginEnrolment));
  post('/passkeys', enrolmentSchema, signedIn(finishEnrolment));

  // The provider sends the browser back with a GET, which changes nothing: this page then posts what it was given.
  routes.get(RETURN_PATH.replace('/console', ''), (request, response) =>
    show(request, response, { screen: { kind: 'signing-in', title: 'Signing in' } }),
  );
  for (const [path, downloadOf] of Object.entries(DOWNLOADS)) {
    routes.get(
      path,
      withGateway(async (gateway, request, response) => {
        const viewer = await viewerOf(gateway, request);
        if (!viewer) return show(request, response, SIGN_IN);
        const download = await downloadOf(viewer, queryOf(request));
        if (download instanceof HttpRefusal) return refuse(request, response, download);
        // A failure breaks the connection, so the browser does not take what it has for the whole.
        await pipeline(
          Readable.from(download.body, { objectMode: false }),
          response.set(download.headers),
        ).catch((err: NodeJS.ErrnoException) => {
          if (err.code !== 'ERR_STREAM_PREMATURE_CLOSE') gateway.log.error({ err }, 'a download broke off');
        });
      }),
    );
  }
  for (const [path, screenOf] of Object.entries(SCREENS)) {
    routes.get(
      path,
      withGateway(async (gateway, request, response) => {
        const viewer = await viewerOf(gateway, request);
        if (!viewer) return show(request, response, SIGN_IN);
        const [frame, screen] = await Promise.all([frameOf(viewer), screenOf(viewer, queryOf(request))]);
        show(request, response, { frame, screen });
      }),
    );
  }

  const explain: ErrorRequestHandler = (error: { status?: number }, request, response, _next) => {
    const { status = 503 } = error;
    if (status >= 500) latest().log.error({ err: error }, 'a console request failed');
    const text =
      status >= 500
        ? 'Countersign could not finish that, and the cause is in its log. Reload to see where things stand.'
        : status === 413
          ? `That is over ${BODY_LIMIT_KB} kB. Shorten it.`
          : 'That address or request is damaged. Go back to the console and try again.';
    refuse(request, response, new HttpRefusal(status, text));
  };
  return Router().use(kit.assets).use('/console', routes, explain);
}
