const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

/** Follows the system's light or dark setting, unless the address has `?theme=light` or `?theme=dark`. */
export function startTheme() {
  const asked = new URLSearchParams(location.search).get("theme");
  const apply = () => void (root.dataset.theme = asked ?? (systemIsDark.matches ? "dark" : "light"));
  systemIsDark.addEventListener("change", apply);
  apply();
}

export function toggleTheme() {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
}
