// Requests to the agent. URLs are relative, so that a proxy may put the page under any path.

import { SECOND } from "./format.js";
import { recall, remember } from "./storage.js";

const REQUEST_PATIENCE = 20 * SECOND;

// One proxy may serve many JVMs, each with its own token.
const TOKEN_NAME = `token ${location.pathname}`;
let bearerToken = recall("sessionStorage", TOKEN_NAME);

export function hasToken() {
  return Boolean(bearerToken);
}

export function useToken(token) {
  bearerToken = token;
  remember("sessionStorage", TOKEN_NAME, token);
}

/** Fails with an error that has the status, if there was an answer at all. */
export async function request(path) {
  const response = await fetch(`api/${path}`, {
    headers: bearerToken ? { Authorization: `Bearer ${bearerToken}` } : {},
    cache: "no-store",
    signal: AbortSignal.timeout(REQUEST_PATIENCE),
  });
  if (response.ok) return response;
  throw Object.assign(new Error(`status ${response.status}`), { status: response.status });
}

/** A plain link could not carry the token. */
export async function download(path, fileName) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await request(path)).blob());
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REQUEST_PATIENCE);
}
