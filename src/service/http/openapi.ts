import { z } from 'zod';
import { VERSION } from '../../core/version.ts';
import { CONVERSATION_PATH, ROUTES } from './routes.ts';
import { refusal } from './schemas.ts';

const ID = { name: 'id', in: 'path', required: true, schema: { type: 'string' } };

function content(schema: z.ZodType): object {
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io: 'input' });
  return { 'application/json': { schema: described } };
}

function pathItem(path: string, operations: object): [string, object] {
  return [path.replace(':id', '{id}'), { ...(path.includes(':id') && { parameters: [ID] }), ...operations }];
}

export function openApi(): object {
  const responses = (status: number, answer: object): object => ({
    [status]: answer,
    default: { $ref: '#/components/responses/refusal' },
  });
  const plain = (operationId: string, summary: string, status = 200): object => ({
    operationId,
    summary,
    responses: responses(status, { description: summary }),
  });
  const posts = Object.entries(ROUTES).map(([operationId, { path, summary, request, answer, status = 200 }]) =>
    pathItem(path, {
      post: {
        operationId,
        summary,
        requestBody: { required: true, content: content(request) },
        responses: responses(status, { description: 'The answer', content: content(answer) }),
      },
    }),
  );
  return {
    openapi: '3.1.0',
    info: { title: 'browsesafe serve', version: VERSION },
    security: [{ token: [] }, {}],
    paths: Object.fromEntries([
      ...posts,
      pathItem(CONVERSATION_PATH, { delete: plain('end', 'Forget a conversation', 204) }),
      pathItem('/health', { get: plain('health', 'Whether the service and its Redis answer') }),
      pathItem('/metrics', { get: plain('metrics', 'Counts and times for Prometheus') }),
      pathItem('/openapi.json', { get: plain('openapi', 'This description') }),
    ]),
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: {
        refusal: { description: 'Nothing was allowed. 429 and 503 have Retry-After.', content: content(refusal) },
      },
    },
  };
}
