// The part of the page's address after `#`, which says what is shown.

/** The names and values after the `#`. */
export function address() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * The address with these names and values. Empty ones are left out.
 * @param {Record<string, string>} values
 */
export function addressOf(values) {
  const names = new URLSearchParams(Object.entries(values).filter(([, value]) => value));
  return `#${names.toString().replaceAll("%2F", "/")}`;
}

/**
 * The present address with these changes. An empty value takes its name out.
 * @param {Record<string, string>} changes
 */
export function linkTo(changes) {
  return addressOf({ ...Object.fromEntries(address()), ...changes });
}

/**
 * Changes the address, without a new entry in the history.
 * @param {Record<string, string>} changes
 */
export function updateAddress(changes) {
  replaceAddress(linkTo(changes));
}

/**
 * Shows another address, without a new entry in the history.
 * @param {string} hash
 */
export function replaceAddress(hash) {
  try {
    history.replaceState(null, "", hash);
  } catch {
    // Firefox and Safari refuse this many times in a row, as when a key is held down. The next change catches up.
  }
}
