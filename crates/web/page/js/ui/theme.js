/** @file Light or dark: the system's choice, until the user makes one. */

import { iconButton } from "./controls.js";
import { icon } from "./icons.js";

export function themeSwitch() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (localStorage.theme ? localStorage.theme === "dark" : system.matches);
  const apply = () => {
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    button.replaceChildren(icon(isDark() ? "sun" : "moon"));
  };
  const button = iconButton("moon", "Switch between light and dark", () => {
    localStorage.theme = isDark() ? "light" : "dark";
    apply();
  });
  system.addEventListener("change", apply);
  apply();
  return button;
}
