/** The members of Playwright's objects that the network guard uses, so that the package itself is not needed. */

export interface PageFrame {
  url(): string;
  parentFrame(): PageFrame | null;
}

export interface PageRequest {
  url(): string;
  method(): string;
  headers(): Record<string, string>;
  postData(): string | null;
  resourceType(): string;
  isNavigationRequest(): boolean;
  /** Throws for a service worker's request, and for the first one of a pop-up. */
  frame(): PageFrame;
}

export interface PageResponse {
  request(): PageRequest;
  status(): number;
  text(): Promise<string>;
}

interface PageRoute {
  request(): PageRequest;
  abort(reason: string): Promise<void>;
  fallback(): Promise<void>;
}

export interface SocketRoute {
  url(): string;
  close(options?: { code?: number }): Promise<void>;
  connectToServer(): { send(message: never): void };
  onMessage(handler: (message: string | Uint8Array) => unknown): void;
}

export interface PausedResponse {
  requestId: string;
  networkId?: string;
  request: { url: string };
  responseStatusCode?: number;
  responseHeaders?: { name: string; value: string }[];
}

/** A session of Chromium's DevTools protocol. */
export interface DevTools {
  on(event: 'Fetch.requestPaused', handler: (paused: PausedResponse) => void): unknown;
  send(method: string, parameters?: object): Promise<unknown>;
  detach(): Promise<void>;
}

export interface BrowserContext {
  browser(): { browserType(): { name(): string }; newBrowserCDPSession(): Promise<DevTools> } | null;
  pages(): { url(): string }[];
  route(url: () => boolean, handler: (route: PageRoute) => unknown): Promise<unknown>;
  routeWebSocket(url: RegExp, handler: (socket: SocketRoute) => unknown): Promise<unknown>;
  on(event: 'requestfinished', handler: (request: PageRequest) => void): unknown;
  on(event: 'requestfailed', handler: (request: PageRequest) => void): unknown;
  on(event: 'response', handler: (response: PageResponse) => void): unknown;
  on(event: 'close', handler: () => void): unknown;
}
