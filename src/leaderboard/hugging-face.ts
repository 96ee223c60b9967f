import * as openid from 'openid-client';
import { z } from 'zod';
import { networkCode } from '../core/http.ts';
import { tryParseJson } from '../core/json.ts';
import { createFetch } from '../core/proxy.ts';
import { plural } from '../core/wording.ts';
import { Refusal } from './refusal.ts';
import { DAY_MS, waitEndText } from './rules.ts';

const TIME_LIMIT_SECONDS = 15;

/** An OAuth application on the Hub, with the scopes `openid` and `profile`. */
export interface HubApplication {
  clientId: string;
  clientSecret: string;
  /** The Hub's address, which is also the OpenID issuer. */
  endpoint: string;
}

export interface HubSignIn {
  /** Where to send the browser, and a secret for it to keep until it is back. */
  begin(callback: string): Promise<{ url: string; secret: string }>;
  /** `callback` has the query that the browser came back with. */
  finish(callback: URL, secret: string): Promise<{ subject: string; userName: string }>;
}

const overviewSchema = z.object({ createdAt: z.iso.datetime({ offset: true }) });

/** The cause is for the operator's log. A code such as `invalid_client` tells what to fix. */
function unavailable(what: string, error: unknown): Refusal {
  const isNetwork = error instanceof TypeError && error.cause;
  const cause = error instanceof openid.ResponseBodyError ? error.error : isNetwork ? networkCode(error) : error;
  const hint = "Try again later. If it lasts, tell the leaderboard's operator.";
  return Object.assign(new Refusal('provider_unavailable', `Hugging Face did not ${what}`, hint), { cause });
}

export function signInFailed(reason: string): Refusal {
  return new Refusal('sign_in_failed', `The sign-in ${reason}`, 'Start it again from the sign-in page.');
}

/** The code flow with PKCE and `state`. Hugging Face's tokens are used once, to learn who it is, and then dropped. */
export function hubSignIn({ clientId, clientSecret, endpoint }: HubApplication, minAccountDays: number): HubSignIn {
  const send = createFetch(TIME_LIMIT_SECONDS * 1000);
  let discovered: openid.Configuration | undefined;

  // Not at start-up: the boards and tokens must work while the Hub is down.
  async function configuration(): Promise<openid.Configuration> {
    discovered ??= await openid
      .discovery(new URL(endpoint), clientId, undefined, openid.ClientSecretPost(clientSecret), {
        [openid.customFetch]: send as openid.CustomFetch,
        execute: endpoint.startsWith('http:') ? [openid.allowInsecureRequests] : [],
        timeout: TIME_LIMIT_SECONDS,
      })
      .catch((cause: unknown) => Promise.reject<never>(unavailable('answer', cause)));
    return discovered;
  }

  /** No claim gives an account's age, but its public profile does. An unknown age is not let in. */
  async function checkAge(userName: string): Promise<void> {
    const address = `${endpoint}/api/users/${encodeURIComponent(userName)}/overview`;
    const { createdAt } = await send(address, { signal: AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000) })
      .then(async (response) => {
        const { data } = overviewSchema.safeParse(tryParseJson(await response.text()));
        return data ?? Promise.reject<never>(new Error(`HTTP ${response.status}, with no createdAt`));
      })
      .catch((cause: unknown) => Promise.reject(unavailable("give the account's age", cause)));
    const oldEnoughAt = new Date(Date.parse(createdAt) + minAccountDays * DAY_MS);
    if (oldEnoughAt.getTime() <= Date.now()) return;
    throw new Refusal(
      'account_too_new',
      `A Hugging Face account must be at least ${plural(minAccountDays, 'day')} old`,
      `This one may sign in from ${waitEndText(oldEnoughAt.toISOString())}.`,
    );
  }

  async function identify(callback: URL, secret: string): Promise<openid.UserInfoResponse> {
    const config = await configuration();
    const [expectedState = '', pkceCodeVerifier] = secret.split('.');
    if (callback.searchParams.get('state') !== expectedState) throw signInFailed('was not started in this browser');
    if (callback.searchParams.has('error')) throw signInFailed('was not allowed at Hugging Face');
    try {
      const checks = { expectedState, pkceCodeVerifier, idTokenExpected: true };
      const tokens = await openid.authorizationCodeGrant(config, callback, checks);
      return await openid.fetchUserInfo(config, tokens.access_token, tokens.claims()?.sub as string);
    } catch (cause) {
      const isStale = cause instanceof openid.ResponseBodyError && cause.error === 'invalid_grant';
      throw isStale ? signInFailed('has expired or was used before') : unavailable('confirm the sign-in', cause);
    }
  }

  return {
    async begin(callback) {
      const [state, verifier] = [openid.randomState(), openid.randomPKCECodeVerifier()];
      const url = openid.buildAuthorizationUrl(await configuration(), {
        redirect_uri: callback,
        scope: 'openid profile',
        state,
        code_challenge: await openid.calculatePKCECodeChallenge(verifier),
        code_challenge_method: 'S256',
      });
      return { url: url.href, secret: `${state}.${verifier}` };
    },
    async finish(callback, secret) {
      const { sub, preferred_username: userName } = await identify(callback, secret);
      if (!userName) throw unavailable("give the account's name", 'The application lacks the profile scope');
      if (minAccountDays > 0) await checkAge(userName);
      return { subject: `${endpoint} ${sub}`, userName };
    },
  };
}
