// Keeps small values in the browser's storage, as JSON.

/** @typedef {"localStorage" | "sessionStorage"} StorageArea */

/**
 * The stored value, or `fallback` if there is none or it cannot be read.
 * @template T
 * @param {StorageArea} area
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function loadStored(area, key, fallback) {
  try {
    return JSON.parse(window[area].getItem(`krasa ${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * Whether it was kept: storage may be forbidden, or full.
 * @param {StorageArea} area
 * @param {string} key
 * @param {unknown} value
 */
export function store(area, key, value) {
  try {
    window[area].setItem(`krasa ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
