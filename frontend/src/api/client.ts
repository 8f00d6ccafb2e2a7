import createClient, { createQuerySerializer } from "openapi-fetch";
import { describeFault } from "./fieldTitles";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

/** The address of a path such as `/api/runs`, under whatever sub-path serves this page. */
export function apiUrl(path: string, query: Record<string, unknown> = {}): string {
  const url = new URL(`.${path}`, location.href);
  url.search = createQuerySerializer()(query);
  return url.href;
}

export const api = createClient<paths>({ baseUrl: apiUrl("/") });

interface Refusal {
  detail?: string;
  errors?: { field: string; message: string }[];
  place?: number[];
}

export class ApiError extends Error {
  /** The HTTP status, or 0 if the server could not be reached. */
  readonly status: number;
  /** Messages by field, such as `params.beta`. */
  readonly fields: Record<string, string>;
  /** In a map, the row or the row and column at fault. */
  readonly place: number[];
  private readonly detail: string;

  constructor(status: number, { detail, errors = [], place = [] }: Refusal) {
    super();
    this.status = status;
    this.place = place;
    this.detail = detail ?? `The server answered with status ${status}.`;
    this.fields = Object.fromEntries(errors.map(({ field, message }) => [field, message]));
  }

  /** Worded when it is shown, since the fields' titles may arrive after the error. */
  override get message(): string {
    const faults = Object.entries(this.fields).map((fault) => describeFault(...fault));
    return faults.join("\n") || this.detail;
  }
}

export function unreachable(): ApiError {
  return new ApiError(0, { detail: "The server cannot be reached." });
}

/** The server understood and said no, so asking again would change nothing. */
export function isRefusal(error: unknown): error is ApiError {
  return error instanceof ApiError && error.status >= 400 && error.status < 500;
}

export function isGone(error: unknown): boolean {
  return error instanceof ApiError && error.status === 404;
}

export function fieldErrors(error: Error | null | undefined): Record<string, string> {
  return error instanceof ApiError ? error.fields : {};
}

/** The options with which `api.POST` sends a file as it is. */
export function upload(file: Blob) {
  const headers = { "Content-Type": "application/octet-stream" };
  return { body: file as never, bodySerializer: () => file, headers };
}

api.use({
  onError: ({ request }) => (request.signal.aborted ? undefined : unreachable()),
});

export type Call<Data = unknown> = Promise<{ data?: Data; error?: unknown; response: Response }>;

/** The data of a call such as `api.GET(...)`. Any failure is thrown as an `ApiError`. */
export async function unwrap<Data>(call: Call<Data>): Promise<Data> {
  const { data, error, response } = await call;
  if (response.ok) return data as Data;
  throw new ApiError(response.status, (error ?? {}) as Refusal);
}
