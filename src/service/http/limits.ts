export const SERVICE_DEFAULTS = {
  host: '127.0.0.1',
  port: 8787,
  maxBodyMb: 16,
  maxRequests: 256,
  maxConversations: 10_000,
  conversationHours: 24,
};

/** The most that each option may be. */
export const SERVICE_LIMITS = {
  workers: 256,
  maxBodyMb: 128,
  maxRequests: 100_000,
  maxConversations: 1_000_000,
  conversationHours: 8760,
};
