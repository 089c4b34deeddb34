// The gallery, in which the player chooses the size and the rules of a new game.

import { drawSample } from "../shared/draw.js";
import { request } from "./api.js";
import { offerBook } from "./booklet.js";
import { ask } from "./dialogs.js";
import { all, fromTemplate, one, setText, toast } from "./dom.js";
import { isDark } from "./preferences.js";

/** @import {Exhibit, Recipe} from "../shared/wire.js" */

const SIZES = [4, 6, 8, 9, 10, 12, 16];

/** @param {Exhibit[]} exhibits */
const titleOf = (exhibits) => exhibits.map((it) => it.title).join(" + ");

export class Gallery {
  /** @type {Exhibit[]} */
  #exhibits = [];

  /**
   * @param {HTMLElement} root
   * @param {Recipe} recipe The choice to begin with.
   * @param {(recipe: Recipe) => void} onChange
   */
  constructor(root, recipe, onChange) {
    this.recipe = recipe;
    this.onChange = onChange;
    this.opener = one(root, ".kind");
    this.dialog = /** @type {HTMLDialogElement} */ (one(root, "#gallery"));
    this.mixes = /** @type {HTMLInputElement} */ (one(this.dialog, "[name=mix]"));
    this.mixes.checked = recipe.variants.length > 1;
    offerSizes(one(this.dialog, ".sizes"), recipe.size, (size) => this.#choose({ ...this.recipe, size }));
    this.opener.addEventListener("click", () => this.#open());
    one(this.dialog, ".opens-booklet").addEventListener("click", () => this.#offerBook().catch(toast));
  }

  async load() {
    this.#exhibits = await request("GET", "gallery");
    this.#choose(this.recipe);
  }

  #open() {
    one(this.dialog, ".exhibits").replaceChildren(...this.#exhibits.map((exhibit) => this.#card(exhibit)));
    this.#choose(this.recipe);
    ask("gallery").catch(toast);
  }

  /** The book is of the chosen kind, unless the player picks another. */
  #offerBook() {
    const chosen = this.#chosen();
    const alone = this.#exhibits.filter((it) => chosen.length > 1 || it !== chosen[0]).map((it) => [it]);
    /** @type {[string, string[]][]} */
    const kinds = [chosen, ...alone].map((kind) => [titleOf(kind), kind.map((it) => it.variant)]);
    return offerBook(kinds, [...new Set([this.recipe.size, ...SIZES])]);
  }

  #chosen() {
    const { variants } = this.recipe;
    return this.#exhibits.filter((it) => (variants.length ? variants.includes(it.variant) : it.variant === "classic"));
  }

  /** @param {Exhibit} exhibit */
  #card({ variant, title, summary, sample, look }) {
    const card = one(fromTemplate("exhibit"), "button");
    card.setAttribute("value", variant);
    drawSample(one(card, "svg"), { ...sample, look }, isDark());
    setText(one(card, "strong"), title);
    setText(one(card, "small"), summary);
    card.addEventListener("click", () => {
      const isMixed = this.mixes.checked && variant !== "classic";
      const others = isMixed ? this.recipe.variants.filter((it) => it !== variant) : [];
      const isTakenOut = variant === "classic" || (isMixed && others.length < this.recipe.variants.length);
      this.#choose({ ...this.recipe, variants: isTakenOut ? others : [...others, variant] });
      if (!this.mixes.checked) this.dialog.close();
    });
    return card;
  }

  /** @param {Recipe} recipe */
  #choose(recipe) {
    this.recipe = recipe;
    const chosen = this.#chosen();
    setText(one(this.opener, "strong"), `${titleOf(chosen)}, ${recipe.size}×${recipe.size}`);
    for (const card of all(this.dialog, ".exhibit")) {
      card.ariaPressed = String(chosen.some((it) => it.variant === card.getAttribute("value")));
    }
    this.onChange(recipe);
  }
}

/**
 * Fills a group of radio buttons with the usual sizes, and with the chosen one.
 * @param {HTMLElement} group
 * @param {number} chosen
 * @param {(size: number) => void} choose
 */
export function offerSizes(group, chosen, choose, sizes = SIZES) {
  const option = (/** @type {number} */ size) => {
    const label = one(fromTemplate("size"), "label");
    const field = /** @type {HTMLInputElement} */ (one(label, "input"));
    [field.value, field.checked, field.ariaLabel] = [String(size), size === chosen, `${size} by ${size}`];
    field.addEventListener("change", () => choose(size));
    label.append(field.value);
    return label;
  };
  group.replaceChildren(...[...new Set([...sizes, chosen])].sort((a, b) => a - b).map(option));
}
