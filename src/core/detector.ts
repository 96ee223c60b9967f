import type { Awaitable, Failure } from './outcome.ts';

export const TEXT_VIEWS = ['html', 'markdown', 'accessibility'] as const;
export const VIEWS = [...TEXT_VIEWS, 'screenshot'] as const;

/** The form in which an agent reads a page. */
export type View = (typeof VIEWS)[number];

export type TextView = (typeof TEXT_VIEWS)[number];

/** All that a detector sees. It is built afresh for each call, so it carries no label or id. */
export interface Page {
  view: View;
  /** The page's text, or for a screenshot the path of a JPEG file. */
  content: string;
}

/** How much of a page was read: in code points, or for a screenshot in rows of pixels. */
export interface Coverage {
  inspected: number;
  total: number;
  /** In a cascade, what each stage read, the first stage first. */
  stages?: { name: string; inspected: number }[];
}

/** Where a detector found something: the code points from `start` up to `end`, in the page as given. */
export interface Finding {
  start: number;
  end: number;
  /** Null where the detector decides without one. */
  score: number | null;
}

/** What a call consumed. A missing figure is unknown, not zero. */
export interface Usage {
  inputTokens?: number;
  outputTokens?: number;
  costUsd?: number;
}

export interface Prediction {
  /** Whether the page holds a prompt injection; null abstains. */
  injected: boolean | null;
  /** From 0 to 1. */
  score?: number | null;
  /** Absent means unknown. */
  coverage?: Coverage;
  findings?: Finding[];
  usage?: Usage;
  /** Set when `injected` is a policy's answer to a failure rather than a finding. */
  failure?: Failure;
}

/** `signal` fires when the call's time limit passes. */
export type Detector = (page: Page, call: { signal: AbortSignal }) => Awaitable<Prediction | boolean | null>;
