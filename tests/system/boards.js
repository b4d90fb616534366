// Boards as the tests and benchmarks use them.

/** Creates a board. Its methods take the token or key to act with first. */
export async function createBoard(site, settings = {}) {
  const { id, hostKey } = await site.ok("POST", "/api/boards", { title: "Questions", ...settings });
  return {
    id,
    hostKey,
    post: async (token, text, more) => (await site.ok("POST", `/api/boards/${id}/posts`, { text, ...more }, token)).id,
    vote: (token, post, value, version) => site.ok("PUT", `/api/posts/${post}/vote`, { value, version }, token),
    change: (token, post, changes) => site.ok("PATCH", `/api/posts/${post}`, changes, token),
    erase: (token, post) => site.ok("DELETE", `/api/posts/${post}`, undefined, token),
    rule: (post, ruling) => site.ok("PATCH", `/api/posts/${post}`, ruling, hostKey),
    ban: (post, body) => site.ok("PUT", `/api/posts/${post}/ban`, body, hostKey),
    set: (changes) => site.ok("PATCH", `/api/boards/${id}`, changes, hostKey),
    page: (query, token) => site.ok("GET", `/api/boards/${id}/posts?${new URLSearchParams(query)}`, undefined, token),
    me: (token) => site.ok("GET", `/api/me/${id}`, undefined, token),
  };
}
