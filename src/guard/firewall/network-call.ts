import { nameAddress, urlAddress } from './address.ts';
import { ARGUMENT_LIMITS, type Inspection, inspect } from './destinations.ts';
import { leavesOf } from './leaves.ts';
import type { ToolRule } from './policy.ts';

export interface NetworkRequest {
  url: string;
  body?: string;
  headers?: Record<string, string>;
}

/** A browser's request, in the place of a tool's call. It goes to its URL, whatever addresses its body mentions. */
export class NetworkCall {
  readonly tool: string;
  readonly arguments: NetworkRequest;
  readonly rule: ToolRule;

  constructor(kind: string, request: NetworkRequest, rule: Pick<ToolRule, 'effect' | 'byPage'>) {
    this.tool = `browser:${kind}`;
    this.arguments = request;
    this.rule = { targets: [], private: false, scan: true, onPage: false, ...rule };
  }

  inspect(): Inspection {
    const { url } = this.arguments;
    const { leaves, problem } = leavesOf(this.arguments, ARGUMENT_LIMITS);
    // An address inside a page's own request is not followed unseen: each hop of a redirect is checked.
    if (!this.rule.byPage) {
      const aimed = inspect({ url }, []);
      return { leaves, destinations: aimed.destinations, problem: problem ?? aimed.problem };
    }
    const leaf = { text: url, path: ['url'], isKey: false };
    return { leaves, destinations: [{ address: urlAddress(url) ?? nameAddress(url), leaf, isAim: true }], problem };
  }
}
