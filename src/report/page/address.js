// The part of the page's address after `#`, which says what is shown.

/** The names and values after the `#`. */
export function address() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * The present address with these changes. An empty value takes its name out.
 * @param {Record<string, string>} changes
 */
export function linkTo(changes) {
  const names = address();
  for (const [name, value] of Object.entries(changes)) {
    if (value) names.set(name, value);
    else names.delete(name);
  }
  return `#${names.toString().replaceAll("%2F", "/")}`;
}

/**
 * Changes the address, without a new entry in the history.
 * @param {Record<string, string>} changes
 */
export function updateAddress(changes) {
  history.replaceState(null, "", linkTo(changes));
}
