// Sends a request to `wavemeet explore`. The static page has a file of this name that sends it to a worker instead.

/**
 * @param {Record<string, unknown>} request
 * @param {AbortSignal} signal
 * @returns {Promise<unknown>} The answer.
 */
export async function send(request, signal) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
  const response = await fetch("ask", { ...options, body: JSON.stringify(request) }).catch(() => {
    throw new Error("The server does not answer. Is wavemeet explore still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.message);
  return answer;
}
