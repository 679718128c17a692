// The browser's storage, which a privacy setting may forbid. The page then just forgets on reload.

export function recall(area, name) {
  try {
    return window[area].getItem(`poolscope ${name}`);
  } catch {
    return null;
  }
}

export function remember(area, name, value) {
  try {
    window[area].setItem(`poolscope ${name}`, value);
  } catch {
    // Forbidden or full.
  }
}
