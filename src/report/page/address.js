// What survives a reload: the address, and the browser's storage.

function address() {
  return new URLSearchParams(location.hash.slice(1));
}

/** The present address with these changes. An empty value takes its name out. @param {Record<string, string>} changes */
function linkTo(changes) {
  const names = address();
  for (const [name, value] of Object.entries(changes)) {
    if (value) names.set(name, value);
    else names.delete(name);
  }
  return `#${names.toString().replaceAll("%2F", "/")}`;
}

/** @param {Record<string, string>} changes */
function amendAddress(changes) {
  history.replaceState(null, "", linkTo(changes));
}

/** @typedef {"localStorage" | "sessionStorage"} Shelf */

/** @template T @param {Shelf} shelf @param {string} key @param {T} otherwise @returns {T} */
function recall(shelf, key, otherwise) {
  try {
    return JSON.parse(window[shelf].getItem(`krasa ${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Whether it was kept: storage may be forbidden, or full. @param {Shelf} shelf @param {string} key @param {unknown} value */
function keep(shelf, key, value) {
  try {
    window[shelf].removeItem(`krasa ${key}`);
    window[shelf].setItem(`krasa ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

document.documentElement.dataset.theme = recall("localStorage", "theme", "");
onClick("theme", () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  keep("localStorage", "theme", (dataset.theme = isDark ? "light" : "dark"));
});
