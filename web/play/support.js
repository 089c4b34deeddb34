// Runs first, even in browsers that cannot run the rest, and tells their users why the page stays empty. It is not a
// module, because it must run before the page is first drawn.

{
  const root = document.documentElement;
  // The player's own theme takes over once it is known. Until then the page must not flash white.
  root.dataset.scheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  // Nested rules, :has() and color-mix() are the newest things that the page needs. A browser that has them
  // also runs the web app's WebAssembly.
  if (!CSS.supports("selector(&:has(a))") || !CSS.supports("color", "color-mix(in srgb, red, blue)")) {
    root.dataset.tooOld = "true";
  }
}
