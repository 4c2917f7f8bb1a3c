/** Where this page keeps things. Sites that share an origin, as on github.io, are told apart by their paths. */

export const SITE = `clearbayes:${new URL(".", location.href).pathname}`;

export function fragment(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

/** Inside another page, nothing of the visitor's is read or written. */
export const embedded = fragment().has("embed") || window.top !== window;

/** `crypto.randomUUID` is missing on plain HTTP, which a school's own server may well use. */
export function newKey(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}

/** Small values, as JSON. Where storage is blocked or full, reading finds nothing and writing gives false. */
function shelf(storage: () => Storage) {
  const prefix = `${SITE}#`; // no path holds a #, so no site's prefix starts another's
  function attempt<T>(work: (found: Storage) => T): T | undefined {
    try {
      return embedded ? undefined : work(storage());
    } catch {
      return undefined;
    }
  }
  return {
    get: <T>(name: string) => attempt<T>((found) => JSON.parse(found.getItem(prefix + name) ?? "")),
    set: (name: string, value: unknown) =>
      attempt((found) => {
        found.setItem(prefix + name, JSON.stringify(value));
        return true;
      }) ?? false,
    remove: (name: string) => attempt((found) => found.removeItem(prefix + name)),
    names: (start = "") =>
      (attempt(Object.keys) ?? [])
        .filter((key) => key.startsWith(prefix + start))
        .map((key) => key.slice(prefix.length)),
  };
}

export const browserShelf = shelf(() => localStorage);
export const tabShelf = shelf(() => sessionStorage);
