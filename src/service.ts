export { BrowseSafeError } from './core/errors.ts';
export { answerHook, type HookOptions } from './service/hook/answer-hook.ts';
export { type Service, type ServiceOptions, startService } from './service/http/server.ts';
