// Calls to easefit's API. `npm run types` generates their types from infra/openapi.json.

import type { components, paths } from "./openapi.d.ts";

export type Schema = components["schemas"];

type Json<Holder> = Holder extends { content: { "application/json": infer Value } } ? Value : never;
type Method = "get" | "post" | "put" | "patch" | "delete";
type PathWith<M extends Method> = { [P in keyof paths]: paths[P][M] extends undefined ? never : P }[keyof paths];
type Body<Operation> = Operation extends { requestBody: infer Holder } ? Json<Holder> : undefined;
type Reply<Operation> = Operation extends { responses: infer Responses }
  ? Json<Responses[keyof Responses & (200 | 201 | 202)]>
  : never;

/** The API said no. A refusal by API Gateway itself has no code. */
export class Refused extends Error {
  declare status: number;
  declare code?: string;
  declare field?: string | null;

  constructor(problem: Partial<Schema["Problem"]> & { message?: string }) {
    super(problem.detail ?? problem.message);
    Object.assign(this, problem);
  }
}

export const isRefusal = (error: unknown, code: string) => error instanceof Refused && error.code === code;

export const pause = (seconds: number) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

export async function send(
  url: string,
  key: string,
  method: string,
  body?: unknown,
  { headers = {}, seconds = 10, retries = 2 } = {},
): Promise<unknown> {
  const response = await fetch(url, {
    method,
    headers: { authorization: `Bearer ${key}`, ...(body ? { "content-type": "application/json" } : {}), ...headers },
    body: body ? JSON.stringify(body) : null,
    signal: AbortSignal.timeout(seconds * 1000),
  });
  if (response.status === 204) return null;
  const answer = await response.json();
  // Under a low Lambda quota, a few requests at once make API Gateway refuse one.
  if (retries && !answer.code && [429, 500, 503].includes(response.status)) {
    await pause(0.5 + Math.random());
    return send(url, key, method, body, { headers, seconds, retries: retries - 1 });
  }
  if (!response.ok) throw new Refused({ status: response.status, ...answer });
  return answer;
}

/** As in `call("patch", "/v1/bodies/{body}", { id, body })`, where `id` fills the path's placeholder. */
export const client =
  (origin: string, key: string) =>
  <M extends Method, P extends PathWith<M>>(
    method: M,
    path: P,
    { id = "", body }: { id?: string; body?: Body<paths[P][M]> },
  ) => {
    const url = origin + path.replace(/\{\w+\}/, encodeURIComponent(id));
    return send(url, key, method.toUpperCase(), body) as Promise<Reply<paths[P][M]>>;
  };

export type Client = ReturnType<typeof client>;
