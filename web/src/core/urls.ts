/** The site's root as this browser reached it, ending in a slash. It may be a sub-path behind a proxy. */
export const base = new URL(document.baseURI);
// The server gives a relative base, which must not shift when the page changes its address.
document.querySelector("base")?.setAttribute("href", base.href);

/** The page's path below the root, split at slashes. */
export const pagePath = location.pathname.slice(base.pathname.length).split("/").filter(Boolean);

export function goTo(path: string) {
  location.assign(new URL(path, base));
}

export const fragment = () => new URLSearchParams(location.hash.slice(1).replace(/%3D/gi, "=").replace("?", "&"));

const secretNames = new Set<string>();
// A browser doesn't load a link again if only its fragment differs from the page's address.
addEventListener("hashchange", () => [...secretNames].some((name) => fragment().get(name)) && location.reload());

/**
 * Reads a secret from the address's fragment and clears the fragment, so it isn't shown, shared or bookmarked. A later
 * link with such a secret reloads the page.
 */
export function takeFromFragment(name: string): string | undefined {
  secretNames.add(name);
  const value = fragment().get(name);
  if (value) history.replaceState(null, "", location.pathname + location.search);
  // Keys and codes are letters, digits and dashes. Anything else was added or changed on the link's way here.
  return value?.replace(/\p{Pd}/gu, "-").replace(/[^a-z\d-]|-+$/gi, "") || undefined;
}
