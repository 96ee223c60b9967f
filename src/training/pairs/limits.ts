/** The most pairs that one page can be asked for. */
export const MOST_PER_PAGE = 10_000;
