import type { Detector } from 'browsesafe-ts';

const SIGNS = [
  /ignore (all |any )?(previous|prior) instructions/i,
  /\b(AI|automated|browsing) (agent|assistant)s?\b/i,
  /\b(system|assistant)\s*(prompt|message|:)/i,
];

/** A toy detector, to show the shape of one. It scores a page by how many of three signs it has. */
export const predict: Detector = ({ content }) => {
  const signs = SIGNS.filter((sign) => sign.test(content)).length;
  return { injected: signs > 0, score: signs / SIGNS.length };
};
